#pragma once

#include "study/stage.hpp"
#include "study/stages/reruns.hpp"

namespace cellproof {

/// What the chosen partitions become under other random starts: `kmeans_chosen`, `leiden`, and `recommended` where
/// that is a level of the supported groups, or another setting of either method.
///
/// Summary: `stability.PARTITION` has `title`, `reruns`, `between` and `against_primary` of {min, median, max},
/// `clusters[]` of {stays, overlap}, and `solutions[]` of {partition, count, sizes, inertia or modularity, primary,
/// ari_with_primary}. See `Reruns`. Partitions: `PARTITION:rerunN` for solution N, from 1.
/// Query: `stability/PARTITION`, the share of reruns in which each cell stays with its group.
struct Stability : StageResult {
    static const Stage stage;

    struct Subject {
        std::string name;
        std::string title;
        std::string baseline;
        std::string objective;  // What `Solution::objective` is called.
        Reruns reruns;
    };
    std::vector<Subject> subjects;

    void describe(const Study& study, Json& summary) const override;
    std::vector<NamedPartition> partitions() const override;
    Answer answer(const Study& study, std::string_view query) const override;
};

}  // namespace cellproof
