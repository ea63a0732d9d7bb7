#include "base/sha256.hpp"
#include "features/types/types.hpp"
#include "study/assets.hpp"

namespace cellproof {
namespace {

std::string tissueWords(Texts tissues) {
    for (std::string& tissue : tissues) std::ranges::replace(tissue, '_', ' ');
    return tissues.empty() || tissues[0] == "other" ? "tissue" : listOf(tissues);
}

Texts distinctNames(const Texts& names) {
    Texts distinct;
    for (const std::string& name : names) {
        if (name != unresolvedName && std::ranges::count(distinct, name) == 0) distinct.push_back(name);
    }
    return distinct;
}

model::Finding atlasFinding(const NamingSettings& settings, const model::Origin& origin, const Texts& names) {
    const std::string advice = "Name the clusters from their markers, or give a marker list or a reference.";
    if (origin.species.empty())
        return {"names", "The atlas cannot name these cells", "Their genes are not those of human or mouse. " + advice};
    const Texts distinct = distinctNames(names);
    if (distinct.empty()) return {"names", "No cluster is like a type of the atlas", advice};
    const auto unresolved = std::ranges::count(names, unresolvedName);
    const bool guessed = settings.tissue() == "auto";
    std::string text = "They are " + listOf(distinct, 12) + ". ";
    if (guessed && origin.tissues.empty()) text += "No type points to one tissue of the atlas. ";
    if (guessed && origin.tissues == Texts{"blood"}) text += "Marrow and the lymphoid organs look the same. ";
    text += "If the species or tissue is wrong, choose it under Data, or with --species and --tissue.";
    if (unresolved > 0) text += " An unresolved cluster fits no type clearly. That does not make it a new cell type.";
    return {"names",
            (guessed ? "This looks like " : "In ") + origin.species + " " + tissueWords(origin.tissues) +
                (guessed ? ": the" : ", the") + " atlas names " + withCommas(std::ssize(names) - unresolved) + " of " +
                countOf(std::ssize(names), "cluster"),
            text};
}

void describeNames(model::Summary& summary, const NamingSettings& settings, const Partitions& partitions,
                   const Names& names) {
    for (const auto& [partition, named] : names.ofPartition)
        summary.partitions[partition].names = names.shown(partition);
    summary.panel.emplace();
    summary.origin = names.origin;
    if (names.panelId.empty()) {
        return summary.findings.push_back({"names", "No built-in panel fits these cells",
                                           "They cover human and mouse immune and brain cells, by gene symbol. Choose "
                                           "the atlas, or name the clusters yourself from their markers."});
    }
    *summary.panel = names.panelId;
    if (names.panelId == referencePanelId) return;
    const Texts rule = names.given(partitions.current()->name, &model::Names::Cluster::rule);
    if (names.origin) return summary.findings.push_back(atlasFinding(settings, *names.origin, rule));
    summary.findings.push_back(
        {"names",
         "The rule names " + withCommas(std::ssize(rule) - std::ranges::count(rule, unresolvedName)) + " of " +
             countOf(std::ssize(rule), "cluster"),
         "It uses " + inQuotes(names.panel.title) +
             (settings.panel() == "auto" ? ", the panel that fits these cells best" : "") +
             ". An unresolved cluster fits no type of the panel clearly. That does not make it a new cell type."});
}

void digestNames(FreezeRecord& record, const Names& names, const ReferenceLabels* reference) {
    Sha256 hash;
    if (reference) hash.addValues<int>(reference->cells.labelOf);
    for (const auto& [partition, named] : names.ofPartition) {
        hash.addText(partition);
        for (const model::Names::Cluster& cluster : named.clusters) hash.addText(cluster.rule);
        for (const model::Names::Cluster& cluster : named.clusters) hash.addText(cluster.own);
    }
    record.names = hash.hex();
}

void sayNames(MethodsText& text, const Names& names) {
    if (names.origin && !names.origin->species.empty()) {
        text.say("Clusters were named as " + names.origin->species + " " + tissueWords(names.origin->tissues) +
                 " with Cellproof's atlas, which joins model-chosen markers to the mean profiles of " +
                 text.cite("Danaher et al. 2022",
                           "Advances in mixed cell deconvolution enable quantification of cell types in spatial "
                           "transcriptomic data. Nat Commun 13:385.") +
                 " and to the Cell Ontology (" +
                 text.cite("Diehl et al. 2016",
                           "The Cell Ontology 2016: enhanced content, modularization, and ontology interoperability. J "
                           "Biomed Semantics 7:44.") +
                 ")");
    }
    if (!names.origin && !names.panelId.empty() && names.panelId != referencePanelId)
        text.say("Clusters were named by rule from the marker panel " + inQuotes(names.panelId));
    const auto hasOwn = [](const auto& named) {
        return std::ranges::any_of(named.second.clusters, [](const auto& cluster) { return !cluster.own.empty(); });
    };
    if (std::ranges::any_of(names.ofPartition, hasOwn)) text.say("Some clusters carry names that we gave ourselves");
}

void addNameColumns(Tables& tables, const Partitions& partitions, const Names& names,
                    const ReferenceLabels* reference) {
    const NamedPartition& current = *partitions.current();
    // Each cell's place among the clusters' names, then "unresolved", and then the reference's labels.
    Texts all = names.shown(current.name);
    const Texts own = names.given(current.name, &model::Names::Cluster::own);
    const int none = static_cast<int>(all.size());
    all.push_back(unresolvedName);
    if (reference) appendAll(all, reference->labels);
    std::vector<int> places = current.partition->clusterOf.list();
    for (int cell = 0; cell < std::ssize(places); ++cell) {
        int& place = places[cell];
        if (place == unassigned || (reference && own[place].empty()))
            place = none + (reference ? 1 + reference->cells.labelOf[cell] : 0);
    }
    tables.groups.push_back(Annotation::fromTexts("name", all).select(places));
    tables.groups.push_back(Annotation::fromTexts("cell_type_id", listFrom(all, cellTypeId)).select(places));
}

std::string nameFile(const Partitions& partitions, const Names& names) {
    const NamedPartition& current = *partitions.current();
    const Texts shown = names.shown(current.name);
    CsvWriter csv;
    csv.titles({"cluster", "cells", "name", "cell_type_id", "by_rule", "confidence", "runner_up", "genes_for",
                "genes_against", "reason"})
        .endRow();
    for (int place = 0; place < std::ssize(shown); ++place) {
        const model::Names::Cluster& cluster = names.ofPartition.at(current.name).clusters[place];
        std::array<std::string, 2> genes;
        for (const model::Names::Evidence& evidence : cluster.evidence) {
            if (evidence.type != cluster.rule) continue;
            std::string& list = genes[evidence.speaksFor.value_or(evidence.enrichment > 0) ? 0 : 1];
            list += (list.empty() ? "" : " ") + evidence.gene;
        }
        csv.number(place).number(current.partition->sizes[place]).text(shown[place]).text(cellTypeId(shown[place]));
        csv.text(cluster.rule).text(cluster.confidence ? decimal(*cluster.confidence, 2) : "").text(cluster.runnerUp);
        csv.text(genes[0]).text(genes[1]).text(cluster.reason).endRow();
    }
    return csv.content();
}

void shareNames(PageContents& page, const Source& source, const Partitions& partitions, const Names& names) {
    page.always.emplace_back("panel");
    for (const auto& [partition, named] : names.ofPartition) page.always.push_back("names/" + partition);
    for (const model::Names::Cluster& cluster : names.ofPartition.at(partitions.current()->name).clusters) {
        for (const model::Names::Evidence& evidence : cluster.evidence) {
            if (const std::optional<int> gene = source.index().find(evidence.gene)) page.firstGenes.push_back(*gene);
        }
    }
}

model::Panel panelInUse(const Names& names) {
    model::Panel panel = names.panel;
    for (const std::string& id : assetsIn("panels")) panel.builtIn.push_back({id, asset("panels/" + id).at("title")});
    if (!names.origin) return panel;
    // All of the atlas's would be too long a list to pick from.
    std::set<std::string> considered;
    for (const auto& [partition, named] : names.ofPartition) {
        for (const model::Names::Cluster& cluster : named.clusters) {
            for (const model::Names::Evidence& evidence : cluster.evidence) considered.insert(evidence.type);
        }
    }
    panel.atlasTypes = Texts(considered.begin(), considered.end());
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
    catalogue.part(370, addNameColumns);
    catalogue.file(
        {.place = 45, .name = "names.csv", .offer = "Each cluster's name, with its evidence", .shared = true},
        nameFile);
    catalogue.part(370, shareNames);
}

}  // namespace cellproof
