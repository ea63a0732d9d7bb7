#pragma once

#include "study/stages/scores.hpp"

namespace cellproof {

/// The text of scores.csv.
std::string scoreTable(const Study& study, const Scores& scores);

/// The answer to `table/PARTITION/KEY`.
std::string labelTable(const Annotation& key, const Partition& partition);

}  // namespace cellproof
