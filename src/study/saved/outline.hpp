#pragma once

#include <vector>

#include "study/study.hpp"

namespace cellproof {

/// `savedWork` with nothing in `stages`. It is small, and holds no binary value.
Json outlineOfWork(const Study& study);

/// Those that `savedWork` has in `stages`.
std::vector<const Stage*> savedStages(const Study& study);

}  // namespace cellproof
