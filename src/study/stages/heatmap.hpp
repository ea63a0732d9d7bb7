#pragma once

#include "study/stage.hpp"

namespace cellproof {

/// Answers the queries of the heatmap.
struct Heatmap : StageResult {
    static const Stage stage;
};

}  // namespace cellproof
