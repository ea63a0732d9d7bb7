#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "io/format.hpp"

namespace cellproof::fuzz {

inline StoredFile fileInMemory(const std::string& name, std::string_view bytes) {
    return {.name = name, .head = std::make_shared<const std::string>(bytes), .headIsAll = true};
}

/// Each part is a line with its path and then its bytes. Three form feeds lie between them.
StoredFile bundleInMemory(const std::string& name, std::string_view bytes);

/// Reads every sample that `format` finds, with every answer to its questions. True if any could be read.
bool readSamples(Format format, std::vector<StoredFile> files);

}  // namespace cellproof::fuzz
