#pragma once

#include <cstddef>
#include <functional>
#include <span>

#include "base/task.hpp"

namespace cellproof {

/// A parallel loop over a few long items, heaviest first. Each reports its own progress to the task that it is
/// given, and `task` hears the weighted sum.
void forEachWeighted(std::span<const double> weights, const Task& task,
                     const std::function<void(std::size_t item, const Task&)>& body);

}  // namespace cellproof
