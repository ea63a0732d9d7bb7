#pragma once

#include "study/stage.hpp"

namespace cellproof {

/// What the chosen partitions become under other random starts.
struct Stability : StageResult {
    static const Stage stage;
};

}  // namespace cellproof
