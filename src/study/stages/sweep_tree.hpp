#pragma once

#include <string>
#include <vector>

#include "study/stage.hpp"

namespace cellproof {

/// How groups split along a sweep, as JSON. Each of `settings` gives {partition, sizes[], flows[]}. A flow is
/// [cluster of the setting before, cluster of this one, cells that they share].
std::string sweepTree(const std::vector<NamedPartition>& settings);

}  // namespace cellproof
