#pragma once

#include "study/stage.hpp"

namespace cellproof {

/// A second map, which keeps small groups apart.
struct TsneLayout : StageResult {
    static const Stage stage;

    std::vector<float> positions;  // x and y of each cell.
};

}  // namespace cellproof
