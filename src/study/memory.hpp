#pragma once

#include "base/error.hpp"
#include "study/study.hpp"

namespace cellproof {

/// The cells of the input, or of the plan's sample of them.
double plannedCells(const Study& study);

inline constexpr double megabyte = 1 << 20;

/// A study that would not fit in memory.
class TooLarge : public InputError {
public:
    using InputError::InputError;
};

/// The most bytes that the engine can have.
double memoryLimit();

/// An estimate of the peak, in bytes, for the cells that the plan takes.
double memoryNeeded(const Study& study);

/// Throws TooLarge if the estimate is past the limit.
void requireMemory(const Study& study);

/// A round number of cells to offer: what fits with room to spare, or half if the estimate said that all would fit.
int smallerSample(const Study& study);

Workload workloadOf(const Study& study);

}  // namespace cellproof
