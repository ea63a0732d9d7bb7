#pragma once

#include <optional>
#include <string>
#include <vector>

#include "io/stored_file.hpp"

namespace cellproof {

struct StoredMap {
    std::string name;              // As in obsm, without "X_".
    std::vector<float> positions;  // x and y of each cell of the survey, interleaved.
};

/// What an analysis has left in an .h5ad beside the counts.
struct EarlierWork {
    std::vector<StoredMap> maps;
    std::vector<std::string> clusterings;  // Names in `Survey::annotations`.
    std::optional<StoredFile> result;      // The file, if it is a result of Cellproof.
};

}  // namespace cellproof
