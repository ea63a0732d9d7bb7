#pragma once

#include <vector>

#include "io/format.hpp"

namespace cellproof {

/// Takes Cellproof's own results, with the tables that it wrote beside them, out of `files`, and returns them.
/// Its figures are taken out too, and never returned.
std::vector<const StoredFile*> takeEarlierResults(std::vector<const StoredFile*>& files);

}  // namespace cellproof
