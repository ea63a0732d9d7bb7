#pragma once

#include "study/stage.hpp"

namespace cellproof {

/// Leiden at every resolution of the plan, and the one that the silhouette rule picks.
struct LeidenSweep : StageResult {
    static const Stage stage;
};

}  // namespace cellproof
