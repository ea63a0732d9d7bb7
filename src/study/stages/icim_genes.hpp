#pragma once

#include "study/stage.hpp"

namespace cellproof {

/// The genes that ICIM finds, and its tree of splits.
struct IcimGenes : StageResult {
    static const Stage stage;
};

}  // namespace cellproof
