#pragma once

#include "study/stages/scores.hpp"

namespace cellproof {

/// Adds to `scores.byKey` each reported partition's interval, and a verdict for each planned comparison.
void addIntervalsAndVerdicts(const Study& study, Scores& scores, const Task& task);

}  // namespace cellproof
