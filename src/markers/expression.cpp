#include "markers/expression.hpp"

#include <algorithm>

namespace cellproof {
namespace {

// Fixed, so that the sums do not depend on the number of threads.
constexpr int slices = 16;

struct LevelSums {
    double values = 0;
    double squares = 0;
    int detected = 0;

    void add(const LevelSums& other) {
        values += other.values;
        squares += other.squares;
        detected += other.detected;
    }
};

GeneLevel levelOf(const LevelSums& inside, int size, const LevelSums& all, int cells) {
    const double mean = all.values / cells;
    const double variance = all.squares / cells - mean * mean;
    GeneLevel level{inside.values / size, static_cast<double>(inside.detected) / size};
    // A constant gene leaves only rounding error in the variance.
    if (size < cells && variance > 1e-12 * mean * mean) {
        level.enrichment = (level.mean - (all.values - inside.values) / (cells - size)) / std::sqrt(variance);
    }
    return level;
}

/// `valuesOf` is null for the genes that are not wanted.
[[gnu::noinline]] void copyExpression(const CountMatrix& counts, int cell, double total, float* const* valuesOf) {
    counts.forEachEntry(cell, [&](int gene, float count) {
        if (valuesOf[gene] != nullptr) valuesOf[gene][cell] = static_cast<float>(expressionOf(count / total));
    });
}

}  // namespace

std::vector<float> geneExpression(const CountMatrix& counts, std::span<const double> totals, int gene) {
    std::vector<float> values = counts.gene(gene);
    for (int cell = 0; cell < counts.cells(); ++cell) {
        if (values[cell] != 0) values[cell] = static_cast<float>(expressionOf(values[cell] / totals[cell]));
    }
    return values;
}

std::vector<std::vector<float>> geneExpressions(const CountMatrix& counts, std::span<const double> totals,
                                                std::span<const int> genes) {
    std::vector values(genes.size(), std::vector<float>(counts.cells()));
    std::vector<float*> valuesOf(counts.genes());
    for (std::size_t place = 0; place < genes.size(); ++place) valuesOf[genes[place]] = values[place].data();
    for (int cell = 0; cell < counts.cells(); ++cell) copyExpression(counts, cell, totals[cell], valuesOf.data());
    return values;
}

std::vector<GeneLevels> geneLevels(const CountMatrix& counts, std::span<const double> totals,
                                   std::span<const int> genes, std::span<const Partition* const> partitions,
                                   const Task& task) {
    std::vector<int> positionOf(counts.genes(), -1);
    for (int position = 0; position < genes.size(); ++position) positionOf[genes[position]] = position;
    // Row 0 is all cells, and the clusters of each partition follow.
    std::vector<int> firstRow{1};
    for (const Partition* partition : partitions) firstRow.push_back(firstRow.back() + partition->clusters());

    const std::size_t width = genes.size();
    const int sliceSize = counts.cells() / slices + 1;
    std::vector<std::vector<LevelSums>> sliced(slices, std::vector<LevelSums>(firstRow.back() * width));
    task.forEachBlock(counts.cells(), sliceSize, [&](int begin, int end, int) {
        std::vector<LevelSums>& sums = sliced[begin / sliceSize];
        for (int cell = begin; cell < end; ++cell) {
            counts.forEachEntry(cell, [&](int gene, float count) {
                const int position = positionOf[gene];
                if (position < 0) return;
                const double value = expressionOf(count / totals[cell]);
                const LevelSums one{value, value * value, 1};
                sums[position].add(one);
                for (int p = 0; p < partitions.size(); ++p) {
                    const int cluster = partitions[p]->clusterOf[cell];
                    if (cluster != unassigned) sums[(firstRow[p] + cluster) * width + position].add(one);
                }
            });
        }
    });
    std::vector<LevelSums>& sums = sliced[0];
    for (int slice = 1; slice < slices; ++slice) {
        for (std::size_t i = 0; i < sums.size(); ++i) sums[i].add(sliced[slice][i]);
    }

    std::vector<GeneLevels> levels(partitions.size());
    for (int p = 0; p < partitions.size(); ++p) {
        for (int cluster = 0; cluster < partitions[p]->clusters(); ++cluster) {
            std::vector<GeneLevel>& row = levels[p].emplace_back();
            for (std::size_t position = 0; position < width; ++position) {
                row.push_back(levelOf(sums[(firstRow[p] + cluster) * width + position], partitions[p]->sizes[cluster],
                                      sums[position], counts.cells()));
            }
        }
    }
    return levels;
}

}  // namespace cellproof
