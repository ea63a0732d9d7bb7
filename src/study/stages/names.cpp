#include "study/stages/names.hpp"

#include <algorithm>
#include <utility>

#include "base/sha256.hpp"
#include "base/text.hpp"
#include "study/queries.hpp"
#include "study/stages/cells.hpp"
#include "study/stages/colours.hpp"
#include "study/stages/described_partitions.hpp"
#include "study/stages/name_evidence.hpp"
#include "study/stages/own_names.hpp"
#include "study/study.hpp"

namespace cellproof {
namespace {

std::vector<Naming> nameAll(const Panel& panel, const GeneLevels& levels, const Plan& plan) {
    const NamingOptions options{plan.number("/names/min_detected"), plan.number("/names/margin")};
    std::vector<Naming> namings;
    for (const std::vector<GeneLevel>& cluster : levels) namings.push_back(nameCluster(panel.types, cluster, options));
    return namings;
}

/// The panel of the data's species that names most cells, or an empty one if none names any.
Panel fittingPanel(const std::vector<Panel>& panels, const GeneLevels& levels, const Partition& partition,
                   const Plan& plan) {
    const bool speciesKnown = std::ranges::any_of(panels, &Panel::sameSpelling);
    Panel best;
    int mostCells = 0;
    for (const Panel& panel : panels) {
        if (speciesKnown && !panel.sameSpelling) continue;
        const std::vector<Naming> namings = nameAll(panel, levels, plan);
        int cells = 0;
        for (int cluster = 0; cluster < partition.clusters(); ++cluster) {
            if (namings[cluster].type) cells += partition.sizes[cluster];
        }
        if (cells <= mostCells) continue;
        mostCells = cells;
        best = panel;
    }
    return best;
}

std::shared_ptr<const StageResult> nameClusters(const Study& study, const Task& task) {
    const Plan& plan = study.plan();
    const Cells& cells = study.get<Cells>();
    const DescribedPartitions partitions(study);
    const PanelCandidates candidates = panelCandidates(plan, study.survey().genes, study.get<Colours>().index);
    const std::vector<GeneLevels> levels =
        geneLevels(cells.counts, cells.measures.total, candidates.genes, partitions.distinct, task);

    auto names = std::make_shared<Names>();
    names->placeOf = partitions.placeOf;
    // The recommended partition comes first.
    names->panel = plan.text("/names/panel") == "auto"
                       ? fittingPanel(candidates.panels, levels.front(), *partitions.distinct.front(), plan)
                       : candidates.panels.at(0);
    names->notes = names->panel.notes;
    for (std::size_t i = 0; i < levels.size(); ++i) {
        const Partition& partition = *partitions.distinct[i];
        const std::vector<CellType>& types = names->panel.types;
        const std::vector<Naming> namings = nameAll(names->panel, levels[i], plan);
        Names::OfPartition named{.groups = groupsDigest(partition), .own = ownNamesOf(study, partition)};
        for (int cluster = 0; cluster < partition.clusters(); ++cluster) {
            const Naming& naming = namings[cluster];
            named.rule.push_back(naming.type ? types[*naming.type].name : std::string(unresolvedName));
            named.reasons.push_back(namingReason(naming, types));
            named.evidence.push_back(namingEvidence(naming, types, levels[i][cluster]));
        }
        names->named.push_back(std::move(named));
    }
    return names;
}

std::string explanation(const Names& names, std::string_view partition) {
    const Names::OfPartition& named = names.named[names.placeOf.find(partition)->second];
    Json clusters = Json::array();
    for (std::size_t i = 0; i < named.rule.size(); ++i) {
        clusters.push_back({{"rule", named.rule[i]},
                            {"own", named.own[i]},
                            {"reason", named.reasons[i]},
                            {"evidence", named.evidence[i]}});
    }
    return jsonText({{"groups", named.groups}, {"clusters", clusters}});
}

}  // namespace

const Stage Names::stage{
    .name = "names",
    .title = "Naming the clusters",
    .settings = {"/names"},
    .needs = DescribedPartitions::needs(),
    .cost = [](const Workload& size) { return 4e-9 * size.entries; },
    .run = nameClusters,
};

std::vector<std::string> Names::ruleNames(std::string_view partition) const {
    const auto found = placeOf.find(partition);
    return found == placeOf.end() ? std::vector<std::string>() : named[found->second].rule;
}

std::vector<std::string> Names::ownNames(std::string_view partition) const {
    const auto found = placeOf.find(partition);
    return found == placeOf.end() ? std::vector<std::string>() : named[found->second].own;
}

std::vector<std::string> Names::shownNames(std::string_view partition) const {
    std::vector<std::string> shown = ruleNames(partition);
    const std::vector<std::string> own = ownNames(partition);
    for (std::size_t i = 0; i < own.size(); ++i) {
        if (!own[i].empty()) shown[i] = own[i];
    }
    return shown;
}

std::string Names::digest() const {
    Sha256 hash;
    for (const auto& [partition, place] : placeOf) {
        hash.addText(partition);
        for (const std::string& name : ruleNames(partition)) hash.addText(name);
        for (const std::string& name : named[place].own) hash.addText(name);
    }
    return hash.hex();
}

void Names::describe(const Study& study, Json& summary) const {
    for (const auto& [partition, place] : placeOf) summary["partitions"][partition]["names"] = shownNames(partition);
    summary["panel"] = panel.id.empty() ? Json() : Json(panel.id);
    if (panel.id.empty()) {
        addFinding(summary, "names", "No built-in panel fits these cells",
                   "They cover human and mouse immune and brain cells, by gene symbol. Load a panel for your tissue, "
                   "or name the clusters yourself from their markers.");
        return;
    }
    const std::vector<std::string> names = ruleNames("recommended");
    const auto resolved = std::ssize(names) - std::ranges::count(names, unresolvedName);
    const bool picked = study.plan().text("/names/panel") == "auto";
    addFinding(summary, "names",
               "The rule names " + withCommas(resolved) + " of " + countOf(std::ssize(names), "recommended cluster"),
               "It uses “" + panel.title + "”" + (picked ? ", the panel that fits these cells best" : "") +
                   ". An unresolved cluster fits no type of the panel clearly. That does not make it a new cell type.");
}

Answer Names::answer(const Study& /*study*/, std::string_view query) const {
    if (query == "panel") {
        return jsonText({{"title", panel.title},
                         {"types", panel.listed},
                         {"missing_genes", panel.missingGenes},
                         {"built_in", builtInPanels()}});
    }
    if (const auto partition = after("names/", query); partition && placeOf.contains(*partition)) {
        return explanation(*this, *partition);
    }
    return {};
}

}  // namespace cellproof
