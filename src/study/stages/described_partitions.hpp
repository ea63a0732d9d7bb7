#pragma once

#include <map>
#include <string>
#include <vector>

#include "study/stage.hpp"

namespace cellproof {

/// The partitions that get markers and names: those reported, except the technical baselines.
struct DescribedPartitions {
    std::vector<const Partition*> distinct;           // Equal partitions appear once.
    std::map<std::string, int, std::less<>> placeOf;  // In `distinct`, by name.

    explicit DescribedPartitions(const Study& study);

    /// The stages that they, their counts and the names of genes come from.
    static std::vector<const Stage*> needs();
};

}  // namespace cellproof
