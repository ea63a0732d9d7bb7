#pragma once

#include "study/stage.hpp"

namespace cellproof {

/// The principal components before any batch correction.
struct RawComponents : StageResult {
    static const Stage stage;
};

}  // namespace cellproof
