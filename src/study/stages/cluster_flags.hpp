#pragma once

#include "study/stage.hpp"

namespace cellproof {

/// The clusters that look like artefacts.
struct ClusterFlags : StageResult {
    static const Stage stage;
};

}  // namespace cellproof
