#pragma once

#include "markers/sample_sums.hpp"
#include "support/reference.hpp"

namespace cellproof {

inline SampleSums sumsOf(const Reference& reference) {
    SampleSums sums(reference.size("sums"));
    for (std::size_t sample = 0; sample < sums.size(); ++sample)
        sums[sample] = reference.numbers("sums/" + std::to_string(sample));
    return sums;
}

}  // namespace cellproof
