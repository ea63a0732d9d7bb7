#pragma once

#include <span>
#include <utility>
#include <vector>

#include "base/partition.hpp"
#include "base/task.hpp"
#include "matrix/count_matrix_builder.hpp"

namespace cellproof {

/// Takes one sample's entries, numbered as in its file, and keeps those of the wanted cells and genes.
class CountSink {
public:
    /// `cells` ascend. `geneOfFeature` is as in SampleSurvey, and `genes` counts the survey's genes.
    CountSink(std::span<const int> cells, int cellsInSample, std::span<const int> geneOfFeature, int genes)
        : cells_(cells),
          rowOfCell_(cellsInSample, unassigned),
          geneOfFeature_(geneOfFeature),
          builder_(static_cast<int>(cells.size()), genes) {
        for (int row = 0; row < std::ssize(cells); ++row) rowOfCell_[cells[row]] = row;
    }

    /// For sources that can skip the other cells.
    std::span<const int> wantedCells() const { return cells_; }

    /// The source has checked that both indices are in range and that `value` is finite.
    /// Any order works, and cell after cell takes the least memory.
    void add(int cell, int feature, float value) {
        const int row = rowOfCell_[cell];
        const int gene = geneOfFeature_.empty() ? feature : geneOfFeature_[feature];
        if (row != unassigned && gene != unassigned) builder_.add(row, gene, value);
    }

    CountMatrix finish() && { return std::move(builder_).finish(); }

private:
    std::span<const int> cells_;
    std::vector<int> rowOfCell_;
    std::span<const int> geneOfFeature_;
    CountMatrixBuilder builder_;
};

/// Streams one sample's values. Each format has its own.
class MatrixSource {
public:
    virtual ~MatrixSource() = default;

    /// Reports progress to `task` as it goes. Samples are read in parallel, each by one call.
    virtual void read(CountSink& sink, const Task& task) const = 0;
};

}  // namespace cellproof
