#include "matrix/gene_selection.hpp"

#include "base/lists.hpp"
#include "matrix/count_matrix_builder.hpp"

namespace cellproof {
namespace {

constexpr int droppedGene = -1;

CountMatrix renumberGenes(const CountMatrix& counts, const std::vector<int>& numberOf, int genes, Storage storage,
                          const Task& task) {
    constexpr int mostSlices = 16;
    const int sliceSize = counts.cells() / mostSlices + 1;
    std::vector<CountMatrix> slices(mostSlices, CountMatrixBuilder(0, genes).finish());
    task.forEachBlock(counts.cells(), sliceSize, [&](int begin, int end, int) {
        CountMatrixBuilder builder(end - begin, genes, storage);
        std::vector<Entry> row(genes + 1);
        for (int cell = begin; cell < end; ++cell) {
            // Every entry is written and the unwanted ones overwritten, because a branch here cannot be predicted.
            Entry* next = row.data();
            counts.forEachEntry(cell, [&, numbers = numberOf.data()](int gene, float value) {
                const int number = numbers[gene];
                *next = {number, value};
                next += number != droppedGene;
            });
            builder.add(cell - begin, {row.data(), next});
        }
        slices[begin / sliceSize] = std::move(builder).finish();
    });
    return CountMatrix::stack(slices);
}

}  // namespace

CountMatrix selectGenes(const CountMatrix& counts, std::span<const int> genes, const Task& task) {
    std::vector<int> numberOf(counts.genes(), droppedGene);
    for (int place = 0; place < std::ssize(genes); ++place) numberOf[genes[place]] = place;
    const auto kept = static_cast<int>(genes.size());
    const double likelyBytes = 2.0 * static_cast<double>(counts.nonzeros()) * kept / std::max(1, counts.genes());
    return renumberGenes(counts, numberOf, kept, scratchFile().takes(likelyBytes) ? counts.storage() : Storage::memory,
                         task);
}

CountMatrix withoutGenes(const CountMatrix& counts, std::span<const int> genes, const Task& task) {
    std::vector<int> numberOf = allPlaces(counts.genes());
    for (const int gene : genes) numberOf[gene] = droppedGene;
    return renumberGenes(counts, numberOf, counts.genes(), counts.storage(), task);
}

}  // namespace cellproof
