#include "refine/mixing.hpp"

#include <algorithm>

#include "base/select.hpp"
#include "embed/neighbours.hpp"

namespace cellproof {

Mixing batchMixing(const Points& points, const Partition& batches, Seed seed, const Task& task) {
    constexpr int sampledInAll = 8000, fewestSampledOfBatch = 100;
    const int most = std::max(fewestSampledOfBatch, sampledInAll / batches.clusters());
    std::vector<int> sample, sizes(batches.clusters());
    for (const int point : Random(seed).permutation(points.count())) {
        const int batch = batches.clusterOf[point];
        if (batch == unassigned || sizes[batch] == most) continue;
        ++sizes[batch];
        sample.push_back(point);
    }
    const std::vector<int> batchOf = selectFrom(batches.clusterOf, sample);
    const Neighbours neighbours = nearestNeighbours(points.select(sample), {.k = 15, .seed = seed}, task);

    Mixing mixing{std::vector<double>(sizes.size())};
    for (int point = 0; point < neighbours.points; ++point) {
        for (const Neighbour& neighbour : neighbours.of(point))
            mixing.ofBatch[batchOf[point]] += batchOf[neighbour.point] != batchOf[point] ? 1 : 0;
    }
    for (int batch = 0; batch < batches.clusters(); ++batch) {
        const double byChance = (neighbours.points - sizes[batch]) / (neighbours.points - 1.0);
        mixing.ofBatch[batch] = std::min(1.0, mixing.ofBatch[batch] / (byChance * sizes[batch] * neighbours.k));
        mixing.score += mixing.ofBatch[batch] / batches.clusters();
    }
    return mixing;
}

}  // namespace cellproof
