#pragma once

#include <string>
#include <vector>

#include "io/input.hpp"
#include "io/stored_file.hpp"

namespace cellproof {

/// As `addLabelTable`, for a file that may lie in an archive. Leaves `survey` as it was if it throws.
std::vector<std::string> joinLabelTable(const StoredFile& file, Survey& survey, const Task& task);

}  // namespace cellproof
