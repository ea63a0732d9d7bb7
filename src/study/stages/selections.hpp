#pragma once

#include "study/stage.hpp"

namespace cellproof {

/// The plan's selections of cells, and comparisons between them.
struct Selections : StageResult {
    static const Stage stage;
};

}  // namespace cellproof
