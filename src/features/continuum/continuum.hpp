#pragma once

#include "features/types/types.hpp"
#include "refine/cluster_trees.hpp"
#include "refine/gene_trends.hpp"

namespace cellproof {

struct ContinuumSettings {
    static constexpr auto place = "/continuum";
    Setting<bool> find{true,
                       "Look for continua",
                       "Tells gaps between clusters from gradients, and gives pseudotime along those.",
                       {.older = "false"}};
    Setting<std::optional<std::string>> rootGene{
        {}, "Root gene", "Pseudotime starts where this gene is highest.", {.empty = "None", .personal = true}};
    Setting<std::optional<std::string>> rootCluster{
        {},
        "Root cluster",
        "Without a root gene, pseudotime starts in the cluster of this number or name.",
        {.empty = "None", .personal = true}};
    Setting<std::optional<std::string>> rootCell{
        {},
        "Root cell",
        "Without either, pseudotime starts at this cell, as --root-cell records it. With no root, one is guessed.",
        {.empty = "None", .personal = true}};
};

/// Where a person wants pseudotime to start.
struct RootWish {
    std::string by;             // "gene", "cluster" or "cell". Empty if there is no wish.
    std::string gene;           // Its name.
    std::vector<float> levels;  // Its expression in each cell.
    std::optional<int> cell;
    std::vector<int> clusters;  // That would do, the best first.
    std::string refusal;        // Why there are none.
};

RootWish rootWishOf(const ContinuumSettings& settings, const Source& source, const Loaded& loaded, const Cells& cells,
                    const Partition& partition, const Texts& names);

/// For each cluster, how much it looks like a start, and by what: "ribosomes" or "genes".
struct RootGuide {
    std::string by;
    std::vector<double> scores;

    RootGuide(const Source& source, const Cells& cells, const Partition& partition);
    int rootOf(const ClusterTree& tree) const;
};

/// The command `set_root`.
void setRoot(Study& study, const Json& command, const Task& task);

struct Continuum {
    struct Branch {
        std::vector<int> clusters;  // Away from the root.
        std::vector<GeneTrend> genes;
    };
    ClusterTree tree;
    int root = 0;        // A cluster.
    std::string rootBy;  // `RootWish::by` or `RootGuide::by`.
    int cells = 0;       // That have a pseudotime.
    std::vector<Branch> branches;
};

/// The borders of the current clusters, and the continua that they form.
struct Continua : StageResult {
    std::vector<Border> borders;
    std::vector<Continuum> found;    // That with a person's root first.
    std::vector<double> pseudotime;  // NaN off a continuum.
    std::string rootGene;
    std::string rootRefusal;      // Why a person's root does not exist.
    std::optional<int> loneRoot;  // Its cluster, if that is on no gradient.
};

void addContinuumTexts(Catalogue& catalogue);
void addContinuumFindings(Catalogue& catalogue);

}  // namespace cellproof
