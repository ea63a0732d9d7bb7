#pragma once

#include "study/stage.hpp"

namespace cellproof {

/// How much each cell looks like two.
struct Doublets : StageResult {
    static const Stage stage;
};

}  // namespace cellproof
