#pragma once

#include "study/stage.hpp"

namespace cellproof {

/// The partition that is shown first.
struct Recommendation : StageResult {
    static const Stage stage;

    Partition partition;
    std::string source;  // The partition that it is a copy of.

    void describe(const Study& study, Json& summary) const override;
    std::vector<NamedPartition> partitions() const override;
};

}  // namespace cellproof
