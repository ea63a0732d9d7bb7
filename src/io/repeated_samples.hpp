#pragma once

#include <vector>

#include "io/opened_sample.hpp"

namespace cellproof {

/// Leaves out the matrices that hold another's cells again: unfiltered, merged, corrected or normalised copies.
/// Only matrices that share barcodes are read. Makes the guess "repeats" if any is found.
void dropRepeatedSamples(std::vector<OpenedSample>& samples, const Choices& choices, std::vector<std::string>& notes,
                         const Task& task);

}  // namespace cellproof
