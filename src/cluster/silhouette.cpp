#include "cluster/silhouette.hpp"

#include <wasm_simd128.h>

#include <algorithm>
#include <array>
#include <cstddef>
#include <limits>
#include <numeric>

#include "base/simd.hpp"

namespace cellproof {
namespace {

/// Cells are measured this many at a time, one to a SIMD lane.
constexpr int tileSize = 16;
constexpr int tileRegisters = tileSize / simdWidth;

using TileFloats = std::array<Float4, tileRegisters>;
using TileSums = std::array<double, tileSize>;

/// The sample, sorted so that cells which no partition separates form runs. A run's distances are added up
/// once for all partitions.
struct SortedSample {
    Points points;
    std::vector<Partition> partitions;
    std::vector<int> runEnds;
};

SortedSample sortSample(const Points& points, std::span<const int> sample,
                        std::span<const Partition* const> partitions) {
    const auto before = [&](int a, int b) {
        for (const Partition* partition : partitions) {
            const ClusterNumbers& clusterOf = partition->clusterOf;
            if (clusterOf[a] != clusterOf[b]) return clusterOf[a] < clusterOf[b];
        }
        return false;
    };
    std::vector<int> cells(sample.begin(), sample.end());
    std::ranges::stable_sort(cells, before);

    SortedSample sorted{.points = points.select(cells)};
    std::vector<int> clusterOf(cells.size());
    for (const Partition* partition : partitions) {
        std::ranges::transform(cells, clusterOf.begin(), [&](int cell) { return partition->clusterOf[cell]; });
        sorted.partitions.push_back(numberBySize(clusterOf));
    }
    for (int end = 1; end <= cells.size(); ++end) {
        if (end == cells.size() || before(cells[end - 1], cells[end])) sorted.runEnds.push_back(end);
    }
    return sorted;
}

std::vector<TileFloats> columnsOf(const Points& points, int begin, int end) {
    std::vector<TileFloats> columns(points.dimensions());
    for (int lane = 0; lane < end - begin; ++lane) {
        for (int i = 0; i < points.dimensions(); ++i) {
            columns[i][lane / simdWidth][lane % simdWidth] = points.row(begin + lane)[i];
        }
    }
    return columns;
}

void addDistances(std::span<const TileFloats> columns, const float* point, TileSums& sums) {
    TileFloats squared{};
    for (const TileFloats& column : columns) {
        const Float4 value = splat4(*point++);
        for (int part = 0; part < tileRegisters; ++part) {
            const Float4 difference = column[part] - value;
            squared[part] += difference * difference;
        }
    }
    for (int part = 0; part < tileRegisters; ++part) {
        const auto distances = Float4(wasm_f32x4_sqrt(v128_t(squared[part])));
        for (int lane = 0; lane < simdWidth; ++lane) sums[part * simdWidth + lane] += distances[lane];
    }
}

/// For each partition and cluster, the summed distance from each cell of a tile to the cluster's cells.
std::vector<std::vector<TileSums>> distancesToClusters(const SortedSample& sample, int begin, int end) {
    const std::vector<TileFloats> columns = columnsOf(sample.points, begin, end);
    std::vector<std::vector<TileSums>> sums;
    sums.reserve(sample.partitions.size());
    for (const Partition& partition : sample.partitions) sums.emplace_back(partition.clusters());

    int cell = 0;
    for (const int runEnd : sample.runEnds) {
        TileSums run{};
        for (; cell < runEnd; ++cell) addDistances(columns, sample.points.row(cell), run);
        for (std::size_t i = 0; i < sums.size(); ++i) {
            const int cluster = sample.partitions[i].clusterOf[runEnd - 1];
            if (cluster == unassigned) continue;
            for (int lane = 0; lane < tileSize; ++lane) sums[i][cluster][lane] += run[lane];
        }
    }
    return sums;
}

bool hasSilhouette(const Partition& partition) {
    return partition.clusters() >= 2 && partition.sizes.front() >= 2;
}

double silhouetteOf(int cell, const Partition& partition, std::span<const TileSums> sums) {
    const int own = partition.clusterOf[cell];
    if (own == unassigned || partition.sizes[own] == 1) return 0;
    const int lane = cell % tileSize;
    const double inside = sums[own][lane] / (partition.sizes[own] - 1);
    double outside = std::numeric_limits<double>::infinity();
    for (int cluster = 0; cluster < partition.clusters(); ++cluster) {
        if (cluster != own) outside = std::min(outside, sums[cluster][lane] / partition.sizes[cluster]);
    }
    return inside == outside ? 0 : (outside - inside) / std::max(inside, outside);
}

}  // namespace

std::vector<std::optional<double>> meanSilhouettes(const Points& points, std::span<const int> sample,
                                                   std::span<const Partition* const> partitions, const Task& task) {
    const SortedSample sorted = sortSample(points, sample, partitions);
    const int cells = sorted.points.count();
    std::vector tileTotals(partitions.size(), std::vector<double>((cells + tileSize - 1) / tileSize));
    task.forEachBlock(cells, tileSize, [&](int begin, int end, int) {
        const auto sums = distancesToClusters(sorted, begin, end);
        for (std::size_t i = 0; i < partitions.size(); ++i) {
            if (!hasSilhouette(sorted.partitions[i])) continue;
            for (int cell = begin; cell < end; ++cell) {
                tileTotals[i][begin / tileSize] += silhouetteOf(cell, sorted.partitions[i], sums[i]);
            }
        }
    });

    std::vector<std::optional<double>> means(partitions.size());
    for (std::size_t i = 0; i < partitions.size(); ++i) {
        const Partition& partition = sorted.partitions[i];
        if (!hasSilhouette(partition)) continue;
        means[i] = std::accumulate(tileTotals[i].begin(), tileTotals[i].end(), 0.0) /
                   std::accumulate(partition.sizes.begin(), partition.sizes.end(), 0);
    }
    return means;
}

}  // namespace cellproof
