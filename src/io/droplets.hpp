#pragma once

#include <optional>
#include <span>

#include "io/pooling.hpp"

namespace cellproof {

/// The fewest counts of a cell, if most of these barcodes are empty droplets. `totals` descend.
std::optional<double> kneeThreshold(std::span<const double> totals);

/// Makes the guess "min-counts" for each sample that looks unfiltered, and takes the barcodes below it out of
/// `samples` and `survey.samples`. This takes a pass over the values, but stores none of them.
void dropEmptyDroplets(std::span<NamedSample> samples, const Choices& choices, Survey& survey, const Task& task);

}  // namespace cellproof
