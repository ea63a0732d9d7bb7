#include "refine/suspect_clusters.hpp"

#include <algorithm>
#include <map>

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
    std::map<int, int> sampleSizes;
    std::vector<std::map<int, int>> shared(partition.clusters());
    for (int cell = 0; cell < partition.cells(); ++cell) {
        ++sampleSizes[sampleOf[cell]];
        if (partition.clusterOf[cell] != unassigned) ++shared[partition.clusterOf[cell]][sampleOf[cell]];
    }
    std::vector<SuspectCluster> found;
    for (int cluster = 0; cluster < partition.clusters(); ++cluster) {
        const int size = partition.sizes[cluster];
        if (size < fewestForOneSample) continue;
        for (const auto [sample, cells] : shared[cluster]) {
            const double share = static_cast<double>(cells) / size;
            const double usual = static_cast<double>(sampleSizes[sample]) / partition.cells();
            // The other samples are large enough to be missed, and have under a quarter of their due.
            if (share >= 0.9 && size * (1 - usual) >= 5 && 1 - share < (1 - usual) / 4)
                found.push_back({cluster, Suspicion::oneSample, share, usual});
        }
    }
    return found;
}

}  // namespace cellproof
