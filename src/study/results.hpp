#pragma once

#include <memory>

#include "base/partition.hpp"
#include "base/points.hpp"
#include "matrix/count_matrix.hpp"
#include "model/json.hpp"
#include "prep/cell_measures.hpp"

namespace cellproof {

// What stages give each other. A feature's result derives from StageResult, or stands behind one of the others here.

struct NamedPartition {
    enum class Role { other, baseline, recommended, edited };

    std::string name;
    std::string title;
    const Partition* partition = nullptr;
    std::string baseline;  // The name of the technical partition that it is compared with, if any.
    Role role = Role::other;

    /// Whether it is scored, frozen and exported. The other settings of a sweep, which have a colon, are not.
    bool reported() const { return name.find(':') == std::string::npos; }
};

/// The outcome of one stage. It never changes once the stage has returned it.
struct StageResult {
    Texts notes;       // Each setting that was clamped and each cell set aside, as sentences.
    double share = 1;  // Below 1, this is shown as it is, and the stage is called again to go on from it.
    int serial = 0;    // No other result has had it since the engine started.

    StageResult() = default;
    StageResult(const StageResult&) = default;
    StageResult(StageResult&&) = default;
    StageResult& operator=(const StageResult&) = default;
    StageResult& operator=(StageResult&&) = default;
    virtual ~StageResult() = default;
    virtual std::vector<NamedPartition> partitions() const { return {}; }
};

/// The counts of all cells, or of a uniform sample, shuffled.
struct Loaded : StageResult {
    CountMatrix counts;  // Never logged: a file's logarithm is undone.
    CountMatrix
        withSpikeIns;  // As they were read, and are stored. It shares the memory of `counts` if they are the same.
    std::vector<int> spikeIns;  // The rows that have no counts in `counts`.
    CountMatrix antibodies;
    double totalInFile = 0;
    std::vector<int> origin;  // Each cell's place in the input, and so in every column.
    CellMeasures measures;
    std::string digest;  // Of the gene symbols and the counts.
};

/// The cells that are kept. Every later result has its cells in this order.
struct Cells : StageResult {
    using Seam = Cells;
    std::vector<int> places;  // In `Loaded`, ascending.
    CountMatrix counts;
    CountMatrix antibodies;
    std::vector<int> origin;
    CellMeasures measures;

    int count() const { return counts.cells(); }
};

/// Where the cells are compared, whatever stands behind it.
struct Space : StageResult {
    using Seam = Space;
    Points points;
    int antibodyAxes = 0;  // The last of its axes.
};

}  // namespace cellproof
