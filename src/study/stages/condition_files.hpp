#pragma once

#include <string>

#include "study/stages/conditions.hpp"

namespace cellproof {

/// A row for each strong gene of each cell type.
std::string conditionsFile(const Study& study, const Conditions& conditions);

/// A row for each cell type in each sample.
std::string proportionsFile(const Study& study, const Conditions& conditions);

}  // namespace cellproof
