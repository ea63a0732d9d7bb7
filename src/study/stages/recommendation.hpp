#pragma once

#include <map>

#include "study/stage.hpp"

namespace cellproof {

/// The partition that is shown first, as the plan's `/recommended` names it, and the trees of the sweeps that it is
/// picked from.
///
/// Summary: `partitions.recommended.{same_as, unassigned}`. Queries: `tree/kmeans` and `tree/leiden`, as `sweepTree`
/// writes them.
struct Recommendation : StageResult {
    static const Stage stage;
    using Trees = std::map<std::string, std::string, std::less<>>;

    Partition partition;
    std::string source;  // The partition that it is a copy of, by its reported name if it has one.
    std::string title;
    Trees trees;  // By query.

    void describe(const Study& study, Json& summary) const override;
    std::vector<NamedPartition> partitions() const override;
    Answer answer(const Study& study, std::string_view query) const override;
};

Recommendation::Trees sweepTrees(const Study& study);

}  // namespace cellproof
