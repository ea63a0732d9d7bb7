#pragma once

#include "study/stage.hpp"

namespace cellproof {

/// The main map.
struct UmapLayout : StageResult {
    static const Stage stage;
};

}  // namespace cellproof
