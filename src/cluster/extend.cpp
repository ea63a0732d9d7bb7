#include "cluster/extend.hpp"

#include <utility>
#include <vector>

#include "base/lists.hpp"
#include "base/select.hpp"
#include "cluster/checks.hpp"
#include "cluster/hartigan.hpp"
#include "cluster/kd_tree.hpp"
#include "cluster/lloyd.hpp"

namespace cellproof {

Partition extendPartition(const Points& points, std::span<const int> sample, const Partition& ofSample,
                          const Task& task) {
    requireFinite(points);
    requireAtLeast("The size of the sample", static_cast<int>(sample.size()), 1);
    std::vector<int> groupOf = nearestOf(points.select(sample), points, task);
    // A sampled point may have a duplicate in another cluster.
    for (int i = 0; i < sample.size(); ++i) groupOf[sample[i]] = i;
    for (int& group : groupOf) group = ofSample.clusterOf[group];
    return numberBySize(groupOf);
}

std::vector<KMeansResult> extendKMeans(const Points& points, const Points& sample, std::vector<KMeansResult> fits,
                                       const Task& task) {
    constexpr int pointsInCache = 2048;
    // Reruns mostly repeat each other.
    const std::vector<int> originalOf = listFrom(fits, [&](const KMeansResult& fit) {
        return static_cast<int>(std::ranges::find(fits, fit.partition, &KMeansResult::partition) - fits.begin());
    });
    const std::vector<int> originals = placesWhere(fits.size(), [&](int fit) { return originalOf[fit] == fit; });
    const std::vector<Points> centres = listFrom(originals, [&](int fit) {
        const Partition& learnt = fits[fit].partition;
        return measureClusters(sample, std::vector(sample.count(), 1), learnt.clusterOf.list(), learnt.clusters())
            .means;
    });

    struct Block {
        ClusterNumbers centreOf;
        double inertia = 0;
    };
    std::vector blocks(originals.size(), std::vector<Block>((points.count() - 1) / pointsInCache + 1));
    task.forEachBlock(points.count(), pointsInCache, [&](int begin, int end, int) {
        const Points own = points.stretch(begin, end);
        const Grid grid(own);
        for (std::size_t place = 0; place < centres.size(); ++place) {
            const LloydResult nearest = lloyd(own, grid, centres[place], {.maxIterations = 0});
            blocks[place][begin / pointsInCache] = {ClusterNumbers(nearest.centreOf), nearest.inertia};
        }
    });
    task.quiet().forEach(originals.size(), [&](std::size_t place, int) {
        KMeansResult& fit = fits[originals[place]];
        std::vector<int> centreOf;
        centreOf.reserve(points.count());
        fit.inertia = 0;
        for (const Block& block : std::exchange(blocks[place], {})) {
            appendAll(centreOf, block.centreOf.list());
            fit.inertia += block.inertia;
        }
        fit.partition = numberBySize(centreOf);
    });
    return selectFrom(fits, originalOf);
}

}  // namespace cellproof
