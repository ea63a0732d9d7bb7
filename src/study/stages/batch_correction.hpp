#pragma once

#include <span>
#include <string>
#include <vector>

#include "base/partition.hpp"
#include "base/points.hpp"
#include "base/task.hpp"

namespace cellproof {

class Study;

/// The plan's batches among some cells. Cells without a value form one more batch, and a cell that is alone in its
/// batch is unassigned.
struct Batches {
    Partition partition;
    std::vector<std::string> names;
    std::vector<std::string> notes;
};

/// Whether the plan has a batch column.
bool correctsBatches(const Study& study);

/// `origin` has each cell's place in the survey, as `Cells::origin` or a selection from it does. Throws InputError if
/// the plan's column is missing, is sealed or has too many values.
Batches batchesOf(const Study& study, std::span<const int> origin);

/// Applies the plan's correction, if it has one, to the scores of these cells. A caller's stage depends on "/batches".
Points correctBatches(const Study& study, Points scores, std::span<const int> origin, std::vector<std::string>& notes,
                      const Task& task);

}  // namespace cellproof
