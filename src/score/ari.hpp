#pragma once

#include "score/contingency.hpp"

namespace cellproof {

/// The adjusted Rand index (Hubert and Arabie 1985): 1 for the same groups, and about 0 for unrelated ones.
double adjustedRandIndex(const Contingency& table);

}  // namespace cellproof
