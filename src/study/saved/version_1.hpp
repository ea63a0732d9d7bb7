#pragma once

#include <memory>
#include <optional>

#include "study/study.hpp"

namespace cellproof {

// Version 1 of saved work lacks the kept cells, the file's own clusterings, the names and the cells' ids, because it
// ran those stages again. These recover them from what it does hold.

/// The stage's result as it was when `saved` was written. Null if running the stage gives that, or nothing can.
/// `saved` may have the `summary` of a result.h5ad.
std::shared_ptr<const StageResult> resultOfVersion1(const Stage& stage, const Study& study, const Json& saved,
                                                    const Task& task);

/// The same files read in the way that gives the counts of `digest`, if overruling one guess does that.
std::optional<Study> earlierReading(const Study& study, const std::string& digest, const Task& task);

}  // namespace cellproof
