#include "features/quality/quality.hpp"
#include "refine/suspect_clusters.hpp"

namespace cellproof {
namespace {

/// The clusters that look like artefacts, by partition. Samples are looked at only while they may be shown.
struct ClusterFlags : StageResult {
    std::map<std::string, std::vector<SuspectCluster>> poor;
};

struct FlagWords {
    std::string flag;
    std::string verdict;
    std::string evidence;
};

FlagWords wordsOfFlag(const SuspectCluster& suspect) {
    const double value = suspect.value, usual = suspect.usual;
    switch (suspect.suspicion) {
        case Suspicion::lowDepth:
            return {"low depth", "has low depth",
                    "Its median cell has " + countOf(std::llround(value), "count") + ", against " +
                        withCommas(std::llround(usual)) +
                        " among all cells. It may be debris or a type of small cell: see whether it has markers of its "
                        "own."};
        case Suspicion::dying:
            return {"dying cells", "may be dying cells",
                    "Its median cell has " + decimal(value, 1) + "% mitochondrial counts, against " +
                        decimal(usual, 1) +
                        "% among all cells. If its markers are mitochondrial genes, lower the limit under Quality."};
        case Suspicion::doublets:
            return {"doublets", "may be doublets",
                    "Its median doublet score is " + decimal(value, 2) + ", against " + decimal(usual, 2) +
                        " among all cells. If it has the markers of two other groups, set a limit under Quality."};
        case Suspicion::oneSample:
            break;
    }
    return {"one sample", "comes from one sample",
            "One sample has " + shareText(value) + " of its cells, but " + shareText(usual) +
                " of all cells. That may be biology or a batch effect."};
}

ClusterFlags flagClusters(const Cells& cells, const Doublets* doublets, const Partitions& all, const Task& task) {
    const std::vector<NamedPartition> partitions = all.reported();
    const std::vector<float> scores = doubletScoresOf(cells, doublets);
    ClusterFlags flags;
    for (const NamedPartition& named : partitions) flags.poor[named.name];
    task.forEach(partitions.size(), [&](std::size_t place, int) {
        flags.poor.at(partitions[place].name) = poorClusters(*partitions[place].partition, cells.measures, scores);
    });
    return flags;
}

void describeFlags(model::Summary& summary, const Study& study, const Cells& cells, const ClusterFlags& flags,
                   const Partitions& partitions) {
    const Annotation* samples = study.seal().shownSamples();
    const std::vector<int> sampleOf = samples ? selectFrom(samples->levelOf, cells.origin) : std::vector<int>();
    for (const NamedPartition& named : partitions.reported()) {
        std::vector<SuspectCluster> suspects = flags.poor.at(named.name);
        if (samples) appendAll(suspects, oneSampleClusters(*named.partition, sampleOf));
        std::vector<Texts>& ofCluster = summary.partitions[named.name].flags.emplace(named.partition->clusters());
        for (const SuspectCluster& suspect : suspects) {
            const FlagWords words = wordsOfFlag(suspect);
            ofCluster[suspect.cluster].push_back(words.flag);
            if (named.role != NamedPartition::Role::recommended) continue;
            summary.findings.push_back(
                {"flags", "Cluster " + std::to_string(suspect.cluster) + " " + words.verdict, words.evidence});
        }
    }
}

}  // namespace

void addFlags(Catalogue& catalogue) {
    catalogue.stage({.place = 380, .name = "flags", .title = "Checking the clusters"}, flagClusters);
    catalogue.part(380, describeFlags);
}

}  // namespace cellproof
