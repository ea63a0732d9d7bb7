#include "base/sha256.hpp"
#include "features/types/types.hpp"
#include "study/assets.hpp"

namespace cellproof {
namespace {

void describeNames(model::Summary& summary, const NamingSettings& settings, const Names& names) {
    for (const auto& [partition, named] : names.ofPartition)
        summary.partitions[partition].names = names.shown(partition);
    summary.panel.emplace();
    if (names.panelId.empty()) {
        return summary.findings.push_back({"names", "No built-in panel fits these cells",
                                           "They cover human and mouse immune and brain cells, by gene symbol. Load a "
                                           "panel for your tissue, or name the clusters yourself from their markers."});
    }
    *summary.panel = names.panelId;
    const Texts rule = names.given("recommended", &model::Names::Cluster::rule);
    summary.findings.push_back(
        {"names",
         "The rule names " + withCommas(std::ssize(rule) - std::ranges::count(rule, unresolvedName)) + " of " +
             countOf(std::ssize(rule), "recommended cluster"),
         "It uses " + inQuotes(names.panel.title) +
             (settings.panel() == "auto" ? ", the panel that fits these cells best" : "") +
             ". An unresolved cluster fits no type of the panel clearly. That does not make it a new cell type."});
}

void digestNames(FreezeRecord& record, const Names& names) {
    Sha256 hash;
    for (const auto& [partition, named] : names.ofPartition) {
        hash.addText(partition);
        for (const model::Names::Cluster& cluster : named.clusters) hash.addText(cluster.rule);
        for (const model::Names::Cluster& cluster : named.clusters) hash.addText(cluster.own);
    }
    record.names = hash.hex();
}

void sayNames(MethodsText& text, const Names& names) {
    if (!names.panelId.empty())
        text.say("Clusters were named by rule from the marker panel " + inQuotes(names.panelId));
    const auto hasOwn = [](const auto& named) {
        return std::ranges::any_of(named.second.clusters, [](const auto& cluster) { return !cluster.own.empty(); });
    };
    if (std::ranges::any_of(names.ofPartition, hasOwn)) text.say("Some clusters carry names that we gave ourselves");
}

void addNameColumn(Tables& tables, const Partitions& partitions, const Names& names) {
    Texts shown = names.shown(partitions.current()->name);
    shown.push_back(unresolvedName);
    Annotation column = Annotation::fromTexts("name", shown);
    const std::vector<int> ofCluster = std::exchange(column.levelOf, partitions.current()->partition->clusterOf);
    for (int& level : column.levelOf) level = level == unassigned ? ofCluster.back() : ofCluster[level];
    tables.groups.push_back(std::move(column));
}

void shareNames(PageContents& page, const Source& source, const Names& names) {
    page.always.emplace_back("panel");
    for (const auto& [partition, named] : names.ofPartition) page.always.push_back("names/" + partition);
    for (const model::Names::Cluster& cluster : names.ofPartition.at("recommended").clusters) {
        for (const model::Names::Evidence& evidence : cluster.evidence) {
            if (const std::optional<int> gene = source.index().find(evidence.gene)) page.firstGenes.push_back(*gene);
        }
    }
}

model::Panel panelInUse(const Names& names) {
    model::Panel panel = names.panel;
    for (const std::string& id : assetsIn("panels")) panel.builtIn.push_back({id, asset("panels/" + id).at("title")});
    return panel;
}

}  // namespace

void addNameTexts(Catalogue& catalogue) {
    catalogue.query("panel", panelInUse);
    catalogue.query("names/", [](std::string_view partition, const Names& names) -> Answer {
        const auto found = names.ofPartition.find(std::string(partition));
        return found == names.ofPartition.end() ? NoAnswer::noSuchThing : Answer(answerOf(found->second));
    });
    catalogue.part(370, describeNames);
    catalogue.part(370, digestNames);
    catalogue.part(174, sayNames);
    catalogue.part(370, addNameColumn);
    catalogue.part(370, shareNames);
}

}  // namespace cellproof
