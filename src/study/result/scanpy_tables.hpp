#pragma once

#include "study/result/stored_input.hpp"

namespace cellproof {

struct ObsColumn {
    Annotation groups;            // A quality measure has only its name here.
    std::vector<double> numbers;  // Written in place of the groups, if there are any.
};

/// By row of X. Where names clash, the earlier column keeps its own.
std::vector<ObsColumn> obsColumns(const Study& study, const StoredInput& input);

/// Writes obs, var and obsm, where Scanpy looks for results.
void writeScanpyTables(const hdf5::Writer& root, const Study& study, const StoredInput& input, const Task& task);

}  // namespace cellproof
