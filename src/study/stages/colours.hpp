#pragma once

#include "study/stage.hpp"

namespace cellproof {

/// Answers the queries that colour cells or summarise them by group.
struct Colours : StageResult {
    static const Stage stage;
};

}  // namespace cellproof
