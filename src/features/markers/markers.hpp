#pragma once

#include "features/reading/reading.hpp"
#include "markers/wilcoxon.hpp"

namespace cellproof {

/// The partitions that get markers and names: those reported, except the technical baselines.
struct DescribedPartitions {
    std::vector<const Partition*> distinct;           // Equal partitions appear once.
    std::map<std::string, int, std::less<>> placeOf;  // In `distinct`, by name.

    explicit DescribedPartitions(const Partitions& partitions);
};

struct MarkerSettings {
    static constexpr auto place = "/markers";
    Setting<std::string> ranking{"specificity",
                                 "Rank markers by",
                                 "specificity: how much higher a gene is, and how particular to the cluster. z: the "
                                 "test's statistic, as in Scanpy.",
                                 {.choices = "specificity z", .older = R"("z")"}};

    /// The best of a cluster's markers that are higher in it.
    std::vector<Marker> best(const RankSums& test, int cluster, std::size_t most) const;
};

/// The test of one partition, with the best genes of each cluster.
struct MarkerTable {
    RankSums test;
    std::vector<std::vector<Marker>> top;
    RankSums antibodyTest;  // Of every antibody. Empty if there are none.
    std::vector<std::vector<Marker>> topAntibodies;
};

/// The genes that set each cluster apart. Partitions that are not described here are tested when they are asked for.
struct Markers : StageResult {
    std::vector<MarkerTable> tables;
    std::map<std::string, int, std::less<>> tableOf;  // By the partition's name.

    const MarkerTable* find(std::string_view partition) const {
        const auto found = tableOf.find(partition);
        return found == tableOf.end() ? nullptr : &tables[found->second];
    }
};

void addMarkerTexts(Catalogue& catalogue);

}  // namespace cellproof
