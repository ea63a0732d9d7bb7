#pragma once

#include "study/stage.hpp"

namespace cellproof {

/// The map and clusters that another program left in an .h5ad.
struct Imported : StageResult {
    static const Stage stage;
};

}  // namespace cellproof
