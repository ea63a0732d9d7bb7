#pragma once

#include "study/stage.hpp"

namespace cellproof {

/// k-means at the number of groups that a person expects.
struct ToldKMeans : StageResult {
    static const Stage stage;

    int k = 0;
    Partition partition;

    void describe(const Study& study, Json& summary) const override;
    std::vector<NamedPartition> partitions() const override;
};

}  // namespace cellproof
