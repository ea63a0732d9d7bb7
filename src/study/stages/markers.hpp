#pragma once

#include "study/stage.hpp"

namespace cellproof {

/// The genes that set each cluster apart.
struct Markers : StageResult {
    static const Stage stage;
};

}  // namespace cellproof
