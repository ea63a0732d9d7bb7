#include "io/gene_batch.hpp"

#include <numeric>

#include "base/lists.hpp"

namespace cellproof {

void GeneBatch::add(int gene, std::span<const Entry> ofCells) {
    genes_.push_back({gene, ofCells.size()});
    appendAll(byGene_, ofCells);
    for (int* counts = places_.data(); const Entry entry : ofCells) ++counts[entry.gene];
}

bool GeneBatch::full() const {
    // Small enough for the processor's cache, unless most cells would then have no entry.
    constexpr std::size_t usualEntries = 900'000;
    return byGene_.size() >= std::max(usualEntries, places_.size());
}

void GeneBatch::scatter(int gene, std::span<const Entry> ofCells) {
    Entry* const byCell = byCell_.data();
    for (int* places = places_.data(); const auto [cell, value] : ofCells) byCell[places[cell]++] = {gene, value};
}

void GeneBatch::moveTo(CountSink& sink) {
    // A batch comes cell after cell, but the next one has more of the same cells.
    sink.mayEndEarly = false;
    std::exclusive_scan(places_.begin(), places_.end(), places_.begin(), 0);
    byCell_.resize(byGene_.size());
    for (std::size_t start = 0; const auto [gene, length] : genes_)
        scatter(gene, std::span(byGene_).subspan(std::exchange(start, start + length), length));
    for (int cell = 0, start = 0; cell < std::ssize(places_); ++cell) {
        const int end = std::exchange(places_[cell], 0);
        if (end > start) sink.add(cell, std::span(byCell_).subspan(start, end - start));
        start = end;
    }
    genes_.clear();
    byGene_.clear();
}

}  // namespace cellproof
