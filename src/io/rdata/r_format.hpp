#pragma once

#include "io/format.hpp"
#include "io/workbook.hpp"

namespace cellproof {

/// By its name: .rds, .rda, .RData or .Robj.
bool isRFile(const StoredFile& file);

struct RSamples {
    std::vector<Candidate> candidates;
    std::string objection;  // Why it has none.
};

/// Only a pass through the whole file tells what it holds, so its samples come opened. Several objects are the
/// question "object".
RSamples findRSamples(const StoredFile& file, const Choices& choices, const Task& task);

std::vector<TextSheet> dataFramesOf(const StoredFile& file, const Task& task);

}  // namespace cellproof
