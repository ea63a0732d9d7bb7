#pragma once

#include "study/stage.hpp"

namespace cellproof {

/// How well batches mix, before and after correction.
struct BatchMixing : StageResult {
    static const Stage stage;
};

}  // namespace cellproof
