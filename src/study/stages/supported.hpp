#pragma once

#include "refine/supported_groups.hpp"
#include "study/plan.hpp"
#include "study/stage.hpp"
#include "study/stages/reruns.hpp"

namespace cellproof {

/// The groups that the counts support, at three levels. It runs if the plan shows one of them first.
///
/// Summary: `supported.{pieces, least_support}` and `supported.levels[]`, coarsest first, of {name, partition,
/// clusters, least_strength, splits[] of {groups, strength, support, genes}}. Partitions: `supported:coarse`,
/// `supported:medium` and `supported:fine`.
struct Supported : StageResult {
    static const Stage stage;
    static constexpr std::array levelNames{"fine", "medium", "coarse"};

    SupportedGroups found;
    std::shared_ptr<const GroupingSpace> space;  // For the reruns. Saved work leaves it out.

    void describe(const Study& study, Json& summary) const override;
    std::vector<NamedPartition> partitions() const override;
};

/// One of the levels again, from the random start of each of `plans`. A solution's objective is its modularity.
Reruns rerunSupported(const Study& study, int level, std::span<const Plan> plans, const Task& task);

}  // namespace cellproof
