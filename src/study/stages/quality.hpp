#pragma once

#include "study/stage.hpp"

namespace cellproof {

/// Which of the loaded cells pass the quality thresholds.
struct Quality : StageResult {
    static const Stage stage;
};

}  // namespace cellproof
