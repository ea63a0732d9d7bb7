#pragma once

#include "study/json.hpp"

namespace cellproof {

/// Adds the findings that draw on several stages, from the numbers of the summary alone.
void addConclusions(Json& summary);

}  // namespace cellproof
