#include "features/types/types.hpp"

namespace cellproof {
namespace {

std::string sentenceOf(const Contest& contest, std::span<const CellType> types, bool amongSubtypes) {
    const auto scored = [&](int type, double score) {
        return "“" + types[type].name + "” (" + (contest.byLevel ? "level " : "score ") + decimal(score, 2) + ")";
    };
    const std::string leader = scored(contest.leader, contest.score);
    const std::string runnerUp = contest.runnerUp ? scored(*contest.runnerUp, contest.runnerUpScore) : "";
    const std::string kind = amongSubtypes ? "subtype" : "type";
    if (contest.outcome == Contest::Outcome::NotRaised) return "No " + kind + " stands out from the other cells.";
    if (contest.outcome == Contest::Outcome::NotDetected) {
        return "The best " + kind + " is " + leader + ", but too few of the cells have its genes.";
    }
    if (contest.outcome == Contest::Outcome::TooClose) return leader + " is too close to " + runnerUp + " to choose.";
    return "The " + kind + " is " + leader + (contest.runnerUp ? ", ahead of " + runnerUp : ", with no rival") + ".";
}

model::Names::Cluster explainNaming(const Naming& naming, std::span<const CellType> types,
                                    std::span<const GeneLevel> levels) {
    model::Names::Cluster cluster{naming.type ? types[*naming.type].name : unresolvedName};
    const auto addEvidence = [&](const CellType& type) {
        for (const PanelGene& gene : type.genes) {
            const GeneLevel& level = levels[gene.position];
            cluster.evidence.push_back({type.name, gene.name, level.enrichment, level.mean, level.detected});
        }
    };
    for (const Contest& contest : naming.contests) {
        cluster.reason += (cluster.reason.empty() ? "" : " ") + sentenceOf(contest, types, !cluster.reason.empty());
        addEvidence(types[contest.leader]);
        if (contest.runnerUp) addEvidence(types[*contest.runnerUp]);
    }
    if (naming.contests.empty()) cluster.reason = "No panel gives evidence for a name.";
    return cluster;
}

/// The panel of the data's species that names most cells, or an empty one if none names any.
Panel fittingPanel(const std::vector<Panel>& panels, const GeneLevels& levels, const Partition& partition,
                   const NamingOptions& options) {
    const bool speciesKnown = std::ranges::any_of(panels, &Panel::sameSpelling);
    Panel best;
    int mostCells = 0;
    for (const Panel& panel : panels) {
        if (speciesKnown && !panel.sameSpelling) continue;
        int cells = 0;
        for (int cluster = 0; cluster < partition.clusters(); ++cluster) {
            if (nameCluster(panel.types, levels[cluster], options).type) cells += partition.sizes[cluster];
        }
        if (cells <= mostCells) continue;
        mostCells = cells;
        best = panel;
    }
    return best;
}

std::vector<std::vector<model::Names::Cluster>> namesByPanel(const NamingSettings& settings, const Source& source,
                                                             const Cells& cells,
                                                             std::span<const Partition* const> partitions, Names& names,
                                                             const Task& task) {
    const NamingOptions options{settings.minDetected(), settings.margin()};
    const PanelCandidates candidates = panelCandidates(settings, source);
    const std::vector<GeneLevels> levels =
        geneLevels(cells.counts, cells.measures.total, candidates.genes, partitions, task);
    const Panel panel = settings.panel() == "auto"
                            ? fittingPanel(candidates.panels, levels.front(), *partitions.front(), options)
                            : candidates.panels.at(0);
    names.notes = panel.notes;
    names.panelId = panel.id;
    names.panel = {panel.title, panel.id.empty() ? Json() : toJson(panel.listed), panel.missingGenes};
    std::vector<std::vector<model::Names::Cluster>> named;
    for (const GeneLevels& partition : levels) {
        named.emplace_back();
        for (const std::vector<GeneLevel>& cluster : partition)
            named.back().push_back(explainNaming(nameCluster(panel.types, cluster, options), panel.types, cluster));
    }
    return named;
}

Names nameClusters(const Source& source, const NamingSettings& settings, const OwnNames& own, const Loaded& loaded,
                   const Cells& cells, const Partitions& all, const ReferenceLabels* reference, const Task& task) {
    // The recommended partition comes first.
    const DescribedPartitions partitions(all);
    Names names;
    names.panelId = reference ? referencePanelId : settings.panel();
    names.panel.title = reference ? "Your reference" : "The built-in atlas";
    const auto byRule = reference ? namesByReference(*reference, partitions.distinct)
                        : settings.panel() == "atlas"
                            ? namesByAtlas(settings, source, cells, partitions.distinct, names.origin.emplace(), task)
                            : namesByPanel(settings, source, cells, partitions.distinct, names, task);
    for (const auto& [name, place] : partitions.placeOf) {
        const Partition& partition = *partitions.distinct[place];
        const Texts given = own.of(partition, all, loaded, cells);
        model::Names& named = names.ofPartition[name] = {groupsDigest(partition), byRule[place]};
        for (int cluster = 0; cluster < partition.clusters(); ++cluster) named.clusters[cluster].own = given[cluster];
    }
    return names;
}

/// A result.h5ad of version 1 has the names that were shown in its summary.
std::optional<Names> recoverNames(const Json& saved, const Study& study, const OwnNames& own, const Task& task) {
    if (!saved.contains("summary")) return {};
    const auto summary = fromJson<model::Summary>(saved.at("summary"));
    Names names = call(nameClusters, study, nullptr, task);
    for (auto& [partition, named] : names.ofPartition) {
        const Texts today = names.shown(partition),
                    shown = memberOf(summary.partitions, partition)
                                ? summary.partitions.at(partition).names.value_or(Texts())
                                : Texts();
        if (shown.size() != today.size()) refuseSavedWork("names");
        for (std::size_t place = 0; place < shown.size(); ++place) {
            if (shown[place] == today[place]) continue;
            model::Names::Cluster& cluster = named.clusters[place];
            const bool isOwn = std::ranges::any_of(own.own(), [&](const OwnName& given) {
                return (shown[place] + " + ").starts_with(given.name() + " + ");
            });
            if (isOwn) cluster.own = shown[place];
            if (!isOwn)
                cluster = {shown[place], "",
                           "An earlier release gave this name. Today's rule says " + inQuotes(cluster.rule) + "."};
        }
    }
    if (const std::string panel = summary.panel.value_or(std::nullopt).value_or(""); panel != names.panelId)
        names.panel = {names.panelId = panel};
    return names;
}

}  // namespace

Texts Names::given(const std::string& partition, std::string model::Names::Cluster::* by) const {
    Texts names;
    if (ofPartition.contains(partition))
        std::ranges::transform(ofPartition.at(partition).clusters, std::back_inserter(names), by);
    return names;
}

Texts Names::shown(const std::string& partition) const {
    Texts names = given(partition, &model::Names::Cluster::own);
    for (std::size_t place = 0; place < names.size(); ++place) {
        if (names[place].empty()) names[place] = ofPartition.at(partition).clusters[place].rule;
    }
    return names;
}

void addTypes(Catalogue& catalogue) {
    catalogue.settings<NamingSettings>(200);
    catalogue.settings<OwnNames>(201);
    catalogue
        .stage({.place = 370,
                .name = "names",
                .title = "Naming the clusters",
                .cost = [](const Workload& size) { return 4e-9 * size.entries; }},
               nameClusters)
        .recovered(recoverNames)
        .saved([](auto fields, auto& names) {
            fields.value("panel_id", names.panelId);
            fields.value("panel", names.panel);
            if (fields.has("origin", names.origin)) fields.value("origin", *names.origin);
            fields.value("partitions", names.ofPartition);
            const DescribedPartitions described(fields.study.partitions());
            fields.require("partitions", names.ofPartition.size() == described.placeOf.size());
            for (const auto& [name, place] : described.placeOf)
                fields.require("partitions", names.shown(name).size() == described.distinct[place]->clusters());
        });
    addFirstNames(catalogue);
    addNameTexts(catalogue);
}

}  // namespace cellproof
