#include "features/pathways/pathways.hpp"

#include "features/genes/gene_classes.hpp"

namespace cellproof {
namespace {

/// In the cluster or outside it. A rarer gene has a z near 0 whatever it does, and would make all others stand out.
constexpr double leastDetectedForSets = .05;

struct ScoredGenes {
    std::vector<GeneScore> scores;
    int freedom = 0;
};

/// Tests every collection in each of the groups, whose genes `score` gives.
void testGroups(Pathways& pathways, const PathwaySettings& settings, const Source& source, const Task& task,
                const std::function<ScoredGenes(const Pathways::Group&)>& score) {
    if (pathways.groups.empty()) return;
    pathways.collections = setCollections(settings, source);
    task.forEach(pathways.groups.size(), [&](std::size_t place, int) {
        Pathways::Group& group = pathways.groups[place];
        const ScoredGenes genes = score(group);
        for (const SetCollection& sets : pathways.collections)
            foldAlikeSets(
                group.effects.emplace_back(camera(genes.scores, sets.genes, {sets.fewestGenes, genes.freedom})));
    });
    std::erase_if(pathways.groups, [](const Pathways::Group& group) {
        return std::ranges::all_of(group.effects, [](const auto& effects) { return effects.empty(); });
    });
    for (SetCollection& sets : pathways.collections) sets.genes.clear();
}

MarkerPathways findMarkerPathways(const PathwaySettings& settings, const Source& source, const Partitions& partitions,
                                  const Markers& markers, const Task& task) {
    const RankSums& test = markers.find(partitions.current()->name)->test;
    MarkerPathways pathways;
    for (int cluster = 0; cluster < std::ssize(test.sizes); ++cluster) {
        if (test.sizes[cluster] < test.cells) pathways.groups.push_back({cluster});
    }
    // These rise and fall as one with a cell's size and state, and would make any set that has a few of them lead.
    std::vector<bool> leftOut(test.detected.size());
    for (const char* kind : {"ribosomal", "mitochondrial"}) {
        for (const int gene : genesOfClass(kind, source)) leftOut[gene] = true;
    }
    testGroups(pathways, settings, source, task, [&](const Pathways::Group& group) {
        const int size = test.sizes[group.place];
        ScoredGenes genes;
        for (int gene = 0; gene < std::ssize(test.detected); ++gene) {
            if (leftOut[gene]) continue;
            const RankSums::Tally& tally = test.tallies[group.place][gene];
            if (tally.detected >= leastDetectedForSets * size ||
                test.detected[gene] - tally.detected >= leastDetectedForSets * (test.cells - size))
                genes.scores.push_back({gene, tally.z});
        }
        return genes;
    });
    return pathways;
}

ResponsePathways findResponsePathways(const PathwaySettings& settings, const Source& source,
                                      const Conditions& conditions, const Task& task) {
    ResponsePathways pathways;
    for (int contrast = 0; contrast < std::ssize(conditions.contrasts); ++contrast) {
        const std::vector<Contrast::CellType>& types = conditions.contrasts[contrast].types;
        for (int type = 0; type < std::ssize(types); ++type) {
            if (types[type].whyNoTest.empty()) pathways.groups.push_back({type, contrast});
        }
    }
    testGroups(pathways, settings, source, task, [&](const Pathways::Group& group) {
        const Contrast::CellType& type = conditions.contrasts[group.contrast].types[group.place];
        return ScoredGenes{normalScores(type.genes), type.samples.design.freedom()};
    });
    return pathways;
}

bool hasOwnSets(const Study& study) {
    return !study.plan().at("/pathways/own_sets").empty();
}

}  // namespace

void addPathways(Catalogue& catalogue) {
    catalogue.settings<PathwaySettings>(245);
    const auto forMarkers = [](const Study& study) {
        return reachesEnd(study) && (study.plan().at("/pathways/test") == "all" || hasOwnSets(study));
    };
    const auto forResponses = [](const Study& study) {
        return comparesConditions(study) && (study.plan().at("/pathways/test") != "none" || hasOwnSets(study));
    };
    const auto cost = [](const Workload&) { return .2; };
    catalogue.stage({.place = 375, .name = "pathways", .title = "Finding pathways", .wanted = forMarkers, .cost = cost},
                    findMarkerPathways);
    catalogue.stage({.place = 405,
                     .name = "responses",
                     .title = "Finding the pathways that respond",
                     .wanted = forResponses,
                     .cost = cost},
                    findResponsePathways);
    catalogue.command("add_gene_sets", {addGeneSets});
    addPathwayTables(catalogue);
    addPathwayTexts(catalogue);
}

}  // namespace cellproof
