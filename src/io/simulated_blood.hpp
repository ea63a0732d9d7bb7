#pragma once

#include "io/input.hpp"

namespace cellproof {

/// The built-in sample: simulated blood cells in the ten sorted tubes of Zheng et al. 2017.
/// `readCounts` generates the counts, which are the same every time.
Survey simulatedBlood();

}  // namespace cellproof
