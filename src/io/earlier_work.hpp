#pragma once

#include <optional>
#include <string>
#include <vector>

#include "io/stored_file.hpp"

namespace cellproof {

struct StoredMap {
    std::string name;              // Such as "umap".
    std::vector<float> positions;  // x and y of each cell of the survey, interleaved.
};

/// What an analysis has left in a file beside the counts.
struct EarlierWork {
    std::vector<StoredMap> maps;
    std::vector<std::string> clusterings;  // Names in `Survey::annotations`.
    std::optional<StoredFile> result;      // The file, if it is a result of Cellproof.
};

/// Sets `survey.earlier` from these maps and the columns that are clusterings. `survey` is that of this file alone.
void addEarlierWork(std::vector<StoredMap> maps, const std::string& file, Survey& survey);

}  // namespace cellproof
