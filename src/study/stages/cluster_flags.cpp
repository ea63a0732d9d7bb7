#include "study/stages/cluster_flags.hpp"

#include <cmath>

#include "base/select.hpp"
#include "base/text.hpp"
#include "study/stages/cells.hpp"
#include "study/stages/curated.hpp"
#include "study/study.hpp"
#include "study/wording.hpp"

namespace cellproof {
namespace {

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

std::shared_ptr<const StageResult> flagClusters(const Study& study, const Task& task) {
    const Cells& cells = study.get<Cells>();
    const std::vector<NamedPartition> partitions = study.reportedPartitions();
    std::vector<std::vector<SuspectCluster>> found(partitions.size());
    task.forEach(partitions.size(), [&](std::size_t place, int) {
        found[place] = poorClusters(*partitions[place].partition, cells.measures, cells.doubletScores);
    });
    auto flags = std::make_shared<ClusterFlags>();
    for (std::size_t place = 0; place < partitions.size(); ++place) flags->poor[partitions[place].name] = found[place];
    return flags;
}

}  // namespace

const Stage ClusterFlags::stage{
    .name = "flags",
    .title = "Checking the clusters",
    .needs =
        [] {
            std::vector<const Stage*> needs = clusteringStages();
            needs.push_back(&Curated::stage);
            return needs;
        }(),
    .run = flagClusters,
};

void ClusterFlags::describe(const Study& study, Json& summary) const {
    const Annotation& samples = study.survey().sampleOf;
    const bool seesSamples = samples.levels.size() > 1 && !(study.sealed() && study.keys().fromSample);
    const std::vector<int> sampleOf =
        seesSamples ? selectFrom(samples.levelOf, study.get<Cells>().origin) : std::vector<int>();
    for (const NamedPartition& named : study.reportedPartitions()) {
        if (!poor.contains(named.name)) continue;
        std::vector<SuspectCluster> suspects = poor.at(named.name);
        if (seesSamples) {
            for (const SuspectCluster& suspect : oneSampleClusters(*named.partition, sampleOf))
                suspects.push_back(suspect);
        }
        std::vector<std::vector<std::string>> flags(named.partition->clusters());
        for (const SuspectCluster& suspect : suspects) {
            const FlagWords words = wordsOfFlag(suspect);
            flags[suspect.cluster].push_back(words.flag);
            if (named.name == "recommended")
                addFinding(summary, "flags", "Cluster " + std::to_string(suspect.cluster) + " " + words.verdict,
                           words.evidence);
        }
        summary["partitions"][named.name]["flags"] = flags;
    }
}

}  // namespace cellproof
