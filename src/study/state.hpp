#pragma once

#include "study/study.hpp"

namespace cellproof {

/// The fields of the state in docs/engine.md that follow from the study alone.
Json stateOf(const Study& study);

Json describeGuess(const Guess& guess);

}  // namespace cellproof
