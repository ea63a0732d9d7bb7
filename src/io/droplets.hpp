#pragma once

#include <optional>
#include <span>

#include "io/opened_sample.hpp"

namespace cellproof {

/// The fewest counts of a cell, if most of these barcodes are empty droplets. `totals` descend.
std::optional<double> kneeThreshold(std::span<const double> totals);

/// Makes the guess "min-counts" if the sample looks unfiltered, and takes the barcodes below it out of the sample.
/// This takes a pass over the values, but stores none of them.
void dropEmptyDroplets(OpenedSample& sample, const Choices& choices, const Task& task);

}  // namespace cellproof
