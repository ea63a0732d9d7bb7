#include "prep/cell_measures.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <string>
#include <string_view>

#include "matrix/gene_index.hpp"
#include "prep/moments.hpp"

namespace cellproof {
namespace {

constexpr auto mitochondrialPrefixes = std::to_array<std::string_view>({"mt-", "mt:", "mtce.", "nduo-"});

constexpr auto mitochondrialNames = std::to_array<std::string_view>(
    {// Worm
     "atp-6", "ctb-1", "ctc-1", "ctc-2", "ctc-3", "ndfl-4", "wbgene00000829",
     // Human: the thirteen proteins and the two ribosomal RNAs
     "ensg00000198888", "ensg00000198763", "ensg00000198804", "ensg00000198712", "ensg00000228253", "ensg00000198899",
     "ensg00000198938", "ensg00000198840", "ensg00000212907", "ensg00000198886", "ensg00000198786", "ensg00000198695",
     "ensg00000198727", "ensg00000211459", "ensg00000210082",
     // Mouse mt-Nd4l, which lies outside the run of the others
     "ensmusg00000065947"});

bool isInRun(std::string_view id, std::string_view first, std::string_view last) {
    return id.size() == first.size() && id >= first && id <= last;
}

bool isMitochondrial(std::string_view name) {
    const std::string plain = plainGeneName(name);
    return std::ranges::any_of(mitochondrialPrefixes, [&](auto prefix) { return plain.starts_with(prefix); }) ||
           std::ranges::find(mitochondrialNames, plain) != mitochondrialNames.end() ||
           isInRun(plain, "ensmusg00000064336", "ensmusg00000064372") ||
           isInRun(plain, "wbgene00010957", "wbgene00010967");
}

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

std::vector<int> findMitochondrialGenes(const Genes& genes) {
    std::vector<int> found;
    for (int gene = 0; gene < genes.count(); ++gene) {
        if (isMitochondrial(genes.symbols[gene]) || isMitochondrial(genes.ids[gene])) found.push_back(gene);
    }
    return found;
}

CellMeasures measureCells(const CountMatrix& counts, const Genes& genes, const Task& task) {
    CellMeasures measures;
    std::vector<std::uint8_t> mitochondrial(genes.count());
    for (const int gene : findMitochondrialGenes(genes)) {
        mitochondrial[gene] = 1;
        ++measures.mitochondrialGenes;
    }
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
