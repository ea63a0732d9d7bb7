#pragma once

#include "score/contingency.hpp"

namespace cellproof {

/// Adjusted mutual information (Vinh, Epps and Bailey 2010), over the mean of the two entropies as in scikit-learn.
double adjustedMutualInformation(const Contingency& table);

}  // namespace cellproof
