#include "prep/cell_measures.hpp"

#include <cmath>
#include <cstdint>

#include "prep/moments.hpp"

namespace cellproof {
namespace {

template <typename ValueOf>
void fillWithZScores(Points& points, int dimension, ValueOf valueOf) {
    Moments moments;
    for (int cell = 0; cell < points.count(); ++cell) moments.add(valueOf(cell));
    const double deviation = std::sqrt(moments.populationVariance(points.count()));
    if (deviation == 0) return;
    const double mean = moments.mean(points.count());
    for (int cell = 0; cell < points.count(); ++cell) {
        points.row(cell)[dimension] = static_cast<float>((valueOf(cell) - mean) / deviation);
    }
}

double log10OrZero(double value) {
    return value > 0 ? std::log10(value) : 0;
}

}  // namespace

CellMeasures measureCells(const CountMatrix& counts, std::span<const int> mitochondrialGenes, const Task& task) {
    CellMeasures measures{.mitochondrialGenes = static_cast<int>(mitochondrialGenes.size())};
    std::vector<std::uint8_t> mitochondrial(counts.genes());
    for (const int gene : mitochondrialGenes) mitochondrial[gene] = 1;
    measures.total.resize(counts.cells());
    measures.detected.resize(counts.cells());
    measures.mitochondrialPercent.resize(counts.cells());
    task.forEachBlock(counts.cells(), 256, [&](int begin, int end, int) {
        for (int cell = begin; cell < end; ++cell) {
            double total = 0;
            double inMitochondria = 0;
            counts.forEachEntry(cell, [&](int gene, float count) {
                total += count;
                if (mitochondrial[gene]) inMitochondria += count;
            });
            measures.total[cell] = total;
            measures.detected[cell] = counts.detected(cell);
            measures.mitochondrialPercent[cell] = total > 0 ? 100 * inMitochondria / total : 0;
        }
    });
    return measures;
}

Points technicalPoints(const CellMeasures& measures) {
    Points points(static_cast<int>(measures.total.size()), 3);
    fillWithZScores(points, 0, [&](int cell) { return log10OrZero(measures.total[cell]); });
    fillWithZScores(points, 1, [&](int cell) { return log10OrZero(measures.detected[cell]); });
    fillWithZScores(points, 2, [&](int cell) { return measures.mitochondrialPercent[cell]; });
    return points;
}

}  // namespace cellproof
