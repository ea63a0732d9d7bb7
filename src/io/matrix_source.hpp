#pragma once

#include <cmath>
#include <functional>
#include <span>
#include <utility>
#include <vector>

#include "base/partition.hpp"
#include "base/task.hpp"
#include "io/input.hpp"
#include "matrix/count_matrix_builder.hpp"

namespace cellproof {

/// Takes one sample's entries, numbered as in its file, and keeps those of the wanted cells and genes.
class CountSink {
public:
    /// Receives each non-zero value of a gene, with the cell's place among the wanted ones.
    using Watcher = std::function<void(int row, int gene, float value)>;

    /// `cells` are ascending places in the file. The counts of genes and antibodies are the survey's.
    CountSink(std::span<const int> cells, const SampleSurvey& sample, int genes, int antibodies,
              Storage storage = Storage::memory)
        : CountSink(cells, sample, Watcher()) {
        const int rows = static_cast<int>(cells.size());
        genes_ = {rows, genes, storage};
        antibodies_ = {rows, antibodies};
        antibodyOfFeature_ = sample.antibodyOfFeature;
    }

    /// Stores nothing. The watcher may throw to end the reading.
    CountSink(std::span<const int> cells, const SampleSurvey& sample, Watcher watcher)
        : cells_(cells),
          rowOfCell_(sample.droplets ? sample.droplets->barcodes : sample.cells, unassigned),
          geneOfFeature_(sample.geneOfFeature),
          watcher_(std::move(watcher)) {
        for (int row = 0; row < std::ssize(cells); ++row) rowOfCell_[cells[row]] = row;
    }

    /// For sources that can skip the other cells.
    std::span<const int> wantedCells() const { return cells_; }

    /// The source has checked that both indices are in range and that `value` is finite.
    /// Any order works, and cell after cell takes the least memory.
    void add(int cell, int feature, float value) {
        const int row = rowOfCell_[cell];
        if (row == unassigned) return mayEndEarly ? passOver(cell) : void();
        ++entries_;
        const int gene = geneOfFeature_.empty() ? feature : geneOfFeature_[feature];
        if (gene == unassigned) {
            const int antibody = antibodyOfFeature_.empty() ? unassigned : antibodyOfFeature_[feature];
            if (antibody != unassigned) antibodies_.add(row, antibody, value);
        } else if (!watcher_) {
            genes_.add(row, gene, value);
        } else if (value != 0) {
            watcher_(row, gene, value);
        }
    }

    /// The same for several entries of one cell, whose `gene` is the feature.
    void add(int cell, std::span<const Entry> entries);

    /// Whether the study loads its counts by this reading, after which a source need keep nothing ready.
    bool loadsStudy = false;

    /// If set, `add` throws `AllFound` once a file that goes cell after cell has passed the wanted ones.
    bool mayEndEarly = false;
    struct AllFound {};

    CellValues finish() && { return {std::move(genes_).finish(), std::move(antibodies_).finish()}; }

private:
    void passOver(int cell) {
        if (cell < cells_.back()) return;
        // A file that goes gene after gene gets here within its first genes.
        if (constexpr std::size_t manyOfACell = 20; entries_ >= manyOfACell * cells_.size()) throw AllFound();
        mayEndEarly = false;
    }

    std::span<const int> cells_;
    std::size_t entries_ = 0;
    std::vector<int> rowOfCell_;
    std::span<const int> geneOfFeature_;
    std::span<const int> antibodyOfFeature_;
    Watcher watcher_;
    CountMatrixBuilder genes_{0, 0};
    CountMatrixBuilder antibodies_{0, 0};
};

/// Streams one sample's values. Each format has its own.
class MatrixSource {
public:
    virtual ~MatrixSource() = default;

    /// Reports progress to `task` as it goes. Samples are read in parallel, each by one call. A survey may
    /// call it too, and end it early by an exception from the sink.
    virtual void read(CountSink& sink, const Task& task) const = 0;
};

/// Reads these ascending cells of the sample, which are numbered without its empty droplets. `ofStudy` is given
/// when the study loads its counts.
CellValues readSample(const SampleSurvey& sample, std::span<const int> cells, int genes, int antibodies,
                      const Task& task, std::optional<Storage> ofStudy = {});

[[noreturn]] void refuseValue(float value, const std::string& file, const std::string& matrix);

inline void requireCount(float value, const std::string& file, const std::string& matrix) {
    if (value < 0 || !std::isfinite(value)) refuseValue(value, file, matrix);
}

/// Shows the watcher the values of all the sample's cells.
void watchValues(const SampleSurvey& sample, const Task& task, CountSink::Watcher watcher);

}  // namespace cellproof
