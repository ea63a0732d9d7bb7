#pragma once

#include <optional>

#include "study/stage.hpp"

namespace cellproof {

/// The same k-means on depth, genes detected and mitochondrial share alone: what a clustering must beat.
struct Baseline : StageResult {
    static const Stage stage;

    struct Fit {
        int k = 0;
        Partition partition;
    };
    Fit chosen;
    std::optional<Fit> told;
    std::optional<Fit> recommended;  // With as many clusters as the supported groups that are shown first.

    std::vector<NamedPartition> partitions() const override;
};

}  // namespace cellproof
