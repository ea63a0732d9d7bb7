#include "refine/suspect_clusters.hpp"

#include <algorithm>

#include "prep/quantile.hpp"

namespace cellproof {
namespace {

constexpr int fewestForOneSample = 10;

template <typename Values, typename Rule>
void suspectByMedian(const Partition& partition, const Values& values, Suspicion suspicion, Rule suspect,
                     std::vector<SuspectCluster>& found) {
    std::vector<std::vector<double>> byCluster(partition.clusters());
    for (int cell = 0; cell < partition.cells(); ++cell) {
        if (partition.clusterOf[cell] != unassigned) byCluster[partition.clusterOf[cell]].push_back(values[cell]);
    }
    const double usual = median({values.begin(), values.end()});
    for (int cluster = 0; cluster < partition.clusters(); ++cluster) {
        const double value = median(std::move(byCluster[cluster]));
        if (suspect(value, usual)) found.push_back({cluster, suspicion, value, usual});
    }
}

}  // namespace

std::vector<SuspectCluster> poorClusters(const Partition& partition, const CellMeasures& measures,
                                         std::span<const float> doubletScores) {
    std::vector<SuspectCluster> found;
    suspectByMedian(
        partition, measures.total, Suspicion::lowDepth, [](double value, double usual) { return value < usual / 3; },
        found);
    suspectByMedian(
        partition, measures.mitochondrialPercent, Suspicion::dying,
        [](double value, double usual) { return value > std::max(2 * usual, usual + 3); }, found);
    if (!doubletScores.empty()) {
        suspectByMedian(
            partition, doubletScores, Suspicion::doublets,
            [](double value, double) { return value >= doubletLikeScore; }, found);
    }
    return found;
}

std::vector<SuspectCluster> oneSampleClusters(const Partition& partition, std::span<const int> sampleOf) {
    // Only a majority can be suspect, and a running vote (Boyer and Moore) finds the one sample that could have it.
    struct Lead {
        int sample = unassigned, votes = 0, cells = 0;
    };
    std::vector<Lead> leads(partition.clusters() + 1);  // The first takes the unassigned cells.
    for (int cell = 0; cell < partition.cells(); ++cell) {
        Lead& lead = leads[partition.clusterOf[cell] + 1];
        if (lead.votes == 0) lead.sample = sampleOf[cell];
        lead.votes += lead.sample == sampleOf[cell] ? 1 : -1;
    }
    for (int cell = 0; cell < partition.cells(); ++cell) {
        Lead& lead = leads[partition.clusterOf[cell] + 1];
        lead.cells += lead.sample == sampleOf[cell];
    }
    std::vector<SuspectCluster> found;
    for (int cluster = 0; cluster < partition.clusters(); ++cluster) {
        const int size = partition.sizes[cluster];
        const Lead& lead = leads[cluster + 1];
        const double share = static_cast<double>(lead.cells) / size;
        if (size < fewestForOneSample || share < 0.9) continue;
        const double usual = static_cast<double>(std::ranges::count(sampleOf, lead.sample)) / partition.cells();
        // The other samples are large enough to be missed, and have under a quarter of their due.
        if (size * (1 - usual) >= 5 && 1 - share < (1 - usual) / 4)
            found.push_back({cluster, Suspicion::oneSample, share, usual});
    }
    return found;
}

}  // namespace cellproof
