#include "made_cells.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "base/random.hpp"
#include "base/select.hpp"
#include "base/text.hpp"

namespace cellproof {

MadeCells::MadeCells(std::uint64_t seed, int cells, int geneCount) : rows(cells), barcodes(cells) {
    for (int gene = 0; gene < geneCount; ++gene) {
        genes.ids.push_back("ENSG0" + std::to_string(gene));
        genes.symbols.push_back("G" + std::to_string(gene));
    }
    Random random(Seed{seed});
    for (int cell = 0; cell < cells; ++cell) {
        for (int base = 0; base < 16; ++base) barcodes[cell] += "ACGT"[random.below(4)];
        barcodes[cell] += "-1";
        rows[cell].resize(geneCount);
        // A gene's share falls with its place, roughly as 1 / place.
        for (auto left = 200 + random.below(600); left > 0; --left)
            ++rows[cell][static_cast<int>(std::pow(geneCount + 1, random.below(100'000) / 1e5)) - 1];
    }
}

MadeCells MadeCells::withCells(int first, int count) const {
    MadeCells part = *this;
    part.rows.assign(rows.begin() + first, rows.begin() + first + count);
    part.barcodes.assign(barcodes.begin() + first, barcodes.begin() + first + count);
    return part;
}

MadeCells MadeCells::withGenes(const std::function<bool(int)>& keep) const {
    std::vector<int> kept;
    for (int gene = 0; gene < genes.count(); ++gene) {
        if (keep(gene)) kept.push_back(gene);
    }
    MadeCells part = *this;
    part.genes = {selectFrom(genes.ids, kept), selectFrom(genes.symbols, kept)};
    for (auto& row : part.rows) row = selectFrom(row, kept);
    return part;
}

MadeCells MadeCells::withValues(const std::function<double(int, double)>& change) const {
    MadeCells changed = *this;
    for (int cell = 0; cell < std::ssize(rows); ++cell) {
        for (auto& value : changed.rows[cell]) value = static_cast<float>(change(cell, value));
    }
    return changed;
}

MadeCells MadeCells::operator+(const MadeCells& other) const {
    MadeCells both = *this;
    both.rows.insert(both.rows.end(), other.rows.begin(), other.rows.end());
    both.barcodes.insert(both.barcodes.end(), other.barcodes.begin(), other.barcodes.end());
    return both;
}

double MadeCells::total(int cell) const {
    return std::accumulate(rows[cell].begin(), rows[cell].end(), 0.0);
}

FileSet MadeCells::files(const std::string& prefix) const {
    SampleTexts texts{"", "", ""};
    int entries = 0;
    for (int cell = 0; cell < std::ssize(rows); ++cell) {
        texts.barcodes += barcodes[cell] + "\n";
        for (int gene = 0; gene < genes.count(); ++gene) {
            if (rows[cell][gene] == 0) continue;
            texts.matrix +=
                std::to_string(gene + 1) + " " + std::to_string(cell + 1) + " " + decimal(rows[cell][gene], 4) + "\n";
            ++entries;
        }
    }
    for (int gene = 0; gene < genes.count(); ++gene) texts.genes += genes.ids[gene] + "\t" + genes.symbols[gene] + "\n";
    texts.matrix = banner + std::to_string(genes.count()) + " " + std::to_string(rows.size()) + " " +
                   std::to_string(entries) + "\n" + texts.matrix;
    return sampleFiles(prefix, texts);
}

std::string guessOf(const Survey& survey, const std::string& name) {
    const auto guess = std::ranges::find(survey.guesses, name, &Guess::name);
    return guess == survey.guesses.end() ? "" : guess->value;
}

}  // namespace cellproof
