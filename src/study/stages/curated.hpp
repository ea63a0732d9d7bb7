#pragma once

#include "study/stage.hpp"

namespace cellproof {

/// The recommended groups after a person's merges, splits and reclusterings.
struct Curated : StageResult {
    static const Stage stage;
};

}  // namespace cellproof
