#pragma once

#include "features/markers/markers.hpp"
#include "features/reference/reference.hpp"
#include "markers/naming.hpp"

namespace cellproof {

inline const std::string unresolvedName = "unresolved";
inline const std::string referencePanelId = "reference";

struct PanelType {
    Setting<std::string> name;
    Setting<std::optional<std::string>> within{Rule{.empty = "None"}};
    Setting<Texts> genes;
    Setting<Texts> outranks{{}, {}};
    Setting<std::string> subtypesBy{"enrichment", {.choices = "enrichment level"}};
};

struct NamingSettings {
    static constexpr auto place = "/names";
    Setting<std::string> panel{
        "atlas",
        "Names from",
        "The built-in atlas, or a panel of markers. auto picks the built-in panel that names most cells.",
        {.choices = "atlas auto blood human_brain human_immune mouse_brain mouse_immune own", .older = R"("auto")"}};
    Setting<std::string> species{"auto",
                                 "Species",
                                 "For the atlas. auto goes by the genes' names.",
                                 {.choices = "auto human mouse", .personal = true}};
    Setting<std::string> tissue{
        "auto",
        "Tissue",
        "For the atlas, which then needs strong evidence for a type of any other tissue. auto goes by the cells.",
        {.choices =
             "auto adrenal airway bladder blood bone brain breast cornea embryo fat ganglion heart intestine kidney "
             "liver lung lymph_node marrow muscle nose oesophagus ovary pancreas pituitary placenta prostate "
             "retina salivary_gland skin spleen stomach testis thymus thyroid uterus other",
         .personal = true}};
    Setting<double> minDetected{
        0.2,
        "Least detection",
        "Half of a type's genes must each be detected in this share of a cluster's cells. 0 turns the check off.",
        {.min = 0, .max = 1}};
    Setting<double> margin{
        0.2,
        "Least margin",
        "A type must lead the runner-up by this much, or the cluster is unresolved. 0 turns the check off.",
        {.min = 0, .max = 10}};
    Setting<std::vector<PanelType>> ownPanel{
        {}, "Own panel", "Your own cell types and their marker genes.", {.personal = true}};
};

struct OwnName {
    Setting<std::string> groups;
    Setting<int> cluster{Rule{.min = 0, .max = 1000000}};
    Setting<std::string> name;
    Setting<std::optional<std::string>> cells{Rule{.empty = "None"}};
};

struct OwnNames {
    static constexpr auto place = "/names";
    Setting<std::vector<OwnName>> own{{},
                                      "Own names",
                                      "The names that you gave. Those of the current clusters follow their cells.",
                                      {.personal = true}};

    /// What a person calls each group, or "". docs/methods.md says which names a changed group inherits.
    Texts of(const Partition& partition, const Partitions& all, const Loaded& loaded, const Cells& cells) const;
};

/// A short digest, which ties own names to a partition.
std::string groupsDigest(const Partition& partition);

/// True of the recommended and the curated groups. Elsewhere a name holds only for the groups that it was given to.
bool namesFollowCells(const Partitions& all, const Partition& partition);

/// A marker panel, with its genes looked up in the data.
struct Panel {
    std::string id;  // Its value of the setting /names/panel.
    std::string title;
    std::vector<PanelType> listed;  // The types as a panel file has them.
    std::vector<CellType> types;
    std::vector<std::string> missingGenes;
    std::vector<std::string> notes;
    bool sameSpelling = false;  // Most of its genes match the data's in case too, which tells human from mouse.
};

/// The panel that the plan names, or for "auto" all that may be picked.
struct PanelCandidates {
    std::vector<Panel> panels;
    std::vector<int> genes;  // By `PanelGene::position`.
};

PanelCandidates panelCandidates(const NamingSettings& settings, const Source& source);

/// For each partition, each cluster's name with its evidence. The first partition gives the tissue.
std::vector<std::vector<model::Names::Cluster>> namesByAtlas(const NamingSettings& settings, const Source& source,
                                                             const Cells& cells,
                                                             std::span<const Partition* const> partitions,
                                                             model::Origin& origin, const Task& task);

/// The same, by the commonest label of each cluster's cells.
std::vector<std::vector<model::Names::Cluster>> namesByReference(const ReferenceLabels& reference,
                                                                 std::span<const Partition* const> partitions);

/// The Cell Ontology id of a built-in name, of its term's label, or of an id. Empty for any other text.
std::string cellTypeId(const std::string& name);

/// What the rule, and a person, call each cluster. It holds only what is shown, so that a stored study keeps its names
/// whatever becomes of the rule.
struct Names : StageResult {
    std::string panelId;  // Empty if none fits.
    model::Panel panel;
    std::optional<model::Origin> origin;  // If the atlas gave the names.
    std::map<std::string, model::Names> ofPartition;

    /// One name a cluster, from the field `rule` or `own`. Empty if that partition has no names.
    Texts given(const std::string& partition, std::string model::Names::Cluster::* by) const;
    /// The person's name where there is one, and otherwise the rule's.
    Texts shown(const std::string& partition) const;
};

void addFirstNames(Catalogue& catalogue);
void addNameTexts(Catalogue& catalogue);

}  // namespace cellproof
