#pragma once

#include "study/results.hpp"

namespace cellproof {

/// For the controls of gene sets. Those are scored at each query, so that editing one reruns nothing.
struct ExpressionBins : StageResult {
    std::vector<int> ofGene;
};

}  // namespace cellproof
