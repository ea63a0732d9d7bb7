#pragma once

#include "study/stage.hpp"

namespace cellproof {

/// Treated against control, in each group of cells.
struct Conditions : StageResult {
    static const Stage stage;
};

}  // namespace cellproof
