#include "embed/correlation_rows.hpp"

#include <algorithm>
#include <cmath>
#include <vector>

namespace cellproof {
namespace {

/// Calls `fill(row, entries, mean, factor)` for each cell that varies, whose standardised values are
/// (value − mean) × factor.
template <typename Fill>
Points standardisedRows(const LoggedRows& logged, int dimensions, const Task& task, const Fill& fill) {
    Points rows(logged.cells, dimensions + 1);
    task.forEachBlock(logged.cells, LoggedCounts::cellsPerBlock, [&](int begin, int /*end*/, int /*thread*/) {
        const LoggedBlock block = logged.block(begin / LoggedCounts::cellsPerBlock);
        for (int cell = 0; cell < block.cells(); ++cell) {
            const auto entries = block.row(cell);
            double sum = 0;
            for (const Entry& entry : entries) sum += entry.value;
            const double mean = sum / logged.genes;
            double squares = (logged.genes - std::ssize(entries)) * mean * mean;
            for (const Entry& entry : entries) squares += (entry.value - mean) * (entry.value - mean);
            float* row = rows.row(begin + cell);
            if (squares > 0) {
                fill(row, entries, static_cast<float>(mean), static_cast<float>(1 / std::sqrt(squares)));
            } else {
                row[dimensions] = 1;
            }
        }
    });
    return rows;
}

/// The loadings in unscaled values, made orthonormal again by Gram–Schmidt. Genes × axes.
Points unscaledAxes(const Points& loadings, std::span<const double> scale) {
    const int genes = loadings.count();
    Points byAxis(loadings.dimensions(), genes);
    Points byGene(genes, loadings.dimensions());
    for (int axis = 0; axis < byAxis.count(); ++axis) {
        float* row = byAxis.row(axis);
        for (int gene = 0; gene < genes; ++gene) row[gene] = static_cast<float>(loadings.row(gene)[axis] * scale[gene]);
        for (int earlier = 0; earlier < axis; ++earlier) {
            const float overlap = dot(row, byAxis.row(earlier), byAxis.stride());
            for (int gene = 0; gene < genes; ++gene) row[gene] -= overlap * byAxis.row(earlier)[gene];
        }
        const float length = std::sqrt(dot(row, row, byAxis.stride()));
        for (int gene = 0; gene < genes && length > 0; ++gene) byGene.row(gene)[axis] = row[gene] /= length;
    }
    return byGene;
}

}  // namespace

Points correlationRows(const LoggedRows& logged, const Task& task) {
    const auto fill = [&](float* row, std::span<const Entry> entries, float mean, float factor) {
        std::fill_n(row, logged.genes, -mean * factor);
        for (const Entry& entry : entries) row[entry.gene] = (entry.value - mean) * factor;
    };
    return standardisedRows(logged, logged.genes, task, fill);
}

Points projectedCorrelationRows(const LoggedRows& logged, const Points& loadings, std::span<const double> scale,
                                const Task& task) {
    const Points axes = unscaledAxes(loadings, scale);
    const int dimensions = axes.dimensions();
    std::vector<float> axisSums(dimensions);
    for (int gene = 0; gene < axes.count(); ++gene) {
        for (int axis = 0; axis < dimensions; ++axis) axisSums[axis] += axes.row(gene)[axis];
    }
    const auto fill = [&](float* row, std::span<const Entry> entries, float mean, float factor) {
        for (const Entry& entry : entries) {
            const float* weights = axes.row(entry.gene);
            for (int axis = 0; axis < dimensions; ++axis) row[axis] += entry.value * weights[axis];
        }
        for (int axis = 0; axis < dimensions; ++axis) row[axis] = (row[axis] - mean * axisSums[axis]) * factor;
    };
    return standardisedRows(logged, dimensions, task, fill);
}

}  // namespace cellproof
