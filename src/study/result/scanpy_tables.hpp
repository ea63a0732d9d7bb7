#pragma once

#include "study/result/stored_input.hpp"

namespace cellproof {

/// Writes obs, var and obsm, where Scanpy looks for results.
void writeScanpyTables(const hdf5::Writer& root, const Study& study, const StoredInput& input, const Task& task);

}  // namespace cellproof
