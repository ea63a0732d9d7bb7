#include "features/pathways/pathways.hpp"

namespace cellproof {
namespace {

constexpr std::size_t groupsInPathwayFinding = 6;
constexpr std::size_t genesOfNamedSet = 4;

struct NamedSet {
    const SetCollection* collection = nullptr;
    const SetEffect* effect = nullptr;

    const std::string& title() const { return collection->titles[effect->set]; }
    bool passes() const { return effect->adjustedP < errorRate; }
};

/// Of each collection, the clearest set with p < 0.05 in this direction. Those that pass the adjustment come first.
std::vector<NamedSet> clearestSets(const Pathways& pathways, const Pathways::Group& group, bool up) {
    std::vector<NamedSet> sets;
    for (std::size_t collection = 0; collection < group.effects.size(); ++collection) {
        const SetEffect* first = itemWith(group.effects[collection], &SetEffect::up, up);
        if (first && first->p < errorRate && first->foldedInto < 0)
            sets.push_back({&pathways.collections[collection], first});
    }
    std::ranges::stable_partition(sets, &NamedSet::passes);
    return sets;
}

std::string setWithGenes(const NamedSet& set, const Source& source) {
    const std::string genes = firstSymbols(source, set.effect->leading, genesOfNamedSet);
    return inQuotes(set.title()) + (genes.empty() ? "" : " (" + genes + ")");
}

std::string whyNoPathways(const Pathways& pathways) {
    if (pathways.collections.empty())
        return "The built-in gene sets are for human and mouse. Give your own as a GMT file, with --gene-sets.";
    return "No gene set has " + countOf(pathways.collections.front().fewestGenes, "gene") +
           " among those that were tested, and as many outside it.";
}

std::string firstSentences(const Texts& sentences) {
    std::string text;
    for (const std::string& sentence : sentences | std::views::take(groupsInPathwayFinding)) text += sentence + " ";
    return text + (sentences.size() > groupsInPathwayFinding ? "The report has the others. " : "");
}

std::string clusterWithType(int cluster, const Texts& types) {
    const std::string number = "Cluster " + std::to_string(cluster);
    return types[cluster] == number ? number : number + ", " + types[cluster];
}

void describeMarkerPathways(model::Summary& summary, const Source& source, const Partitions& partitions,
                            const Names* names, const MarkerPathways& pathways) {
    const Texts types = typesOfClusters(partitions, names);
    if (types.size() < 2) return;
    if (pathways.groups.empty()) return summary.notes.push_back("Markers have no pathways. " + whyNoPathways(pathways));
    Texts sentences;
    for (const Pathways::Group& group : pathways.groups) {
        std::vector<NamedSet> sets = clearestSets(pathways, group, true);
        // Hallmark has states and hardly any types, so here it does not go first.
        std::ranges::stable_sort(sets, {}, [](const NamedSet& set) { return set.effect->adjustedP; });
        if (sets.empty() || !sets.front().passes()) continue;
        sentences.push_back(clusterWithType(group.place, types) + ": " + setWithGenes(sets.front(), source) + ".");
    }
    summary.findings.push_back(
        {"pathways",
         "A pathway stands out in the markers of " + std::to_string(sentences.size()) + " of " +
             countOf(types.size(), "cluster"),
         firstSentences(sentences) + "Like markers, pathways describe a cluster and do not prove it."});
}

std::string responseOutcome(const Source& source, const Contrast& contrast, const Pathways& pathways, int place) {
    Texts sentences, hints;
    for (const Pathways::Group& group : pathways.groups) {
        if (group.contrast != place) continue;
        const std::string& type = contrast.types[group.place].name;
        std::string passing;
        for (const bool up : {true, false}) {
            const std::vector<NamedSet> sets = clearestSets(pathways, group, up);
            if (sets.empty() || !sets.front().passes()) continue;
            passing +=
                (passing.empty() ? ": " : ", and ") + setWithGenes(sets.front(), source) + (up ? " is up" : " is down");
        }
        if (!passing.empty()) {
            sentences.push_back(type + passing + ".");
        } else if (const std::vector<NamedSet> sets = clearestSets(pathways, group, true); !sets.empty()) {
            hints.push_back(inQuotes(sets.front().title()) + " in " + type);
        }
    }
    // Some set always leads, so a hint is worth naming only beside a real response.
    if (sentences.empty()) return "No gene set changes at an adjusted p below 0.05.";
    return firstSentences(sentences) + "These have an adjusted p below 0.05." +
           (hints.empty() ? "" : " Up only before the adjustment: " + listOf(hints, 4) + ".");
}

void describeResponses(model::Summary& summary, const Source& source, const Conditions& conditions,
                       const ResponsePathways& pathways) {
    for (int place = 0; place < std::ssize(conditions.contrasts); ++place) {
        const Contrast& contrast = conditions.contrasts[place];
        if (contrast.testedTypes().empty()) continue;
        const bool tested = itemWith(pathways.groups, &Pathways::Group::contrast, place) != nullptr;
        summary.findings.push_back(
            {"responses", "Pathways, " + contrast.title(),
             tested ? responseOutcome(source, contrast, pathways, place) : whyNoPathways(pathways)});
    }
}

void addReportedSets(HtmlRows& rows, const std::string& group, std::span<const NamedSet> sets, const Source& source) {
    for (const NamedSet& set : sets) {
        const double p = set.effect->adjustedP;
        rows.push_back({group, set.title(), set.collection->name, set.effect->up ? "Up" : "Down",
                        p < .001 ? "< 0.001" : decimal(p, 3), firstSymbols(source, set.effect->leading, 6)});
    }
}

void reportPathways(Report& report, const Source& source, const Partitions& partitions, const Names* names,
                    const Conditions* conditions, const MarkerPathways* markers, const ResponsePathways* responses) {
    const std::vector<HtmlColumn> columns{{"Cells"},     {"Gene set"},         {"Collection"},
                                          {"Direction"}, {"Adjusted p", true}, {"Leading genes"}};
    Html html;
    for (int place = 0; responses && place < std::ssize(conditions->contrasts); ++place) {
        const Contrast& contrast = conditions->contrasts[place];
        HtmlRows rows;
        for (const Pathways::Group& group : responses->groups) {
            if (group.contrast != place) continue;
            for (const bool up : {true, false})
                addReportedSets(rows, contrast.types[group.place].name, clearestSets(*responses, group, up), source);
        }
        html.table("The clearest set of each collection, " + contrast.title() +
                       ". One with an adjusted p above 0.05 may be chance",
                   columns, rows);
    }
    if (markers) {
        const Texts types = typesOfClusters(partitions, names);
        HtmlRows rows;
        for (const Pathways::Group& group : markers->groups) {
            addReportedSets(rows, clusterWithType(group.place, types),
                            itemsWhere(clearestSets(*markers, group, true), &NamedSet::passes), source);
        }
        html.table("The clearest set of each collection among each cluster's markers", columns, rows);
    }
    report.body.section("Pathways", html);
}

void sayPathways(MethodsText& text, const PathwaySettings& settings, const MarkerPathways* markers,
                 const ResponsePathways* responses) {
    Texts uses;
    if (markers && !markers->groups.empty())
        uses.emplace_back(
            "on the markers' z-scores, without ribosomal and mitochondrial genes, with an inter-gene correlation of "
            "0.01");
    if (responses && !responses->groups.empty())
        uses.emplace_back(
            "on each cell type's response with the correlation estimated from the replicates or, where the genes' "
            "z-scores had a variance of 2 or more, 0.01 unless the replicates called for more");
    if (uses.empty()) return;
    std::string sets = countOf(settings.ownSets().size(), "gene set") + " of our own";
    if (settings.ownSets().empty()) {
        sets = "the gene sets of MSigDB Hallmark 7.5.1 (";
        sets += text.cite("Liberzon et al. 2015",
                          "The Molecular Signatures Database hallmark gene set collection. Cell Syst 1:417.");
        sets += "), Reactome (";
        sets +=
            text.cite("Gillespie et al. 2022", "The reactome pathway knowledgebase 2022. Nucleic Acids Res 50:D687.");
        sets += ") and GO biological process (";
        sets +=
            text.cite("Ashburner et al. 2000", "Gene Ontology: tool for the unification of biology. Nat Genet 25:25.");
        sets += ")";
    }
    const std::string test = text.cite(
        "Wu and Smyth 2012",
        "Camera: a competitive gene set test accounting for inter-gene correlation. Nucleic Acids Res 40:e133.");
    text.say("We tested " + sets + " as in camera (" + test + "), " + listOf(uses));
}

}  // namespace

void addPathwayTexts(Catalogue& catalogue) {
    catalogue.part(375, describeMarkerPathways);
    catalogue.part(405, describeResponses);
    catalogue.part(405, reportPathways);
    catalogue.part(182, sayPathways);
}

}  // namespace cellproof
