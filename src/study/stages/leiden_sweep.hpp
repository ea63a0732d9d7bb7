#pragma once

#include "cluster/leiden.hpp"
#include "refine/silhouette_rule.hpp"
#include "study/plan.hpp"
#include "study/stage.hpp"

namespace cellproof {

/// Leiden at every resolution of the plan, and the one that the silhouette rule picks.
///
/// Summary: `sweeps.leiden[]` of {resolution, clusters, silhouette, modularity, partition}, and `chosen_resolution`.
/// Partitions: `leiden` and `leiden:R`. If no resolution has a silhouette, none is chosen and there is no `leiden`.
struct LeidenSweep : StageResult {
    static const Stage stage;

    std::vector<double> resolutions;
    std::vector<LeidenResult> fits;
    SilhouetteChoice choice;

    void describe(const Study& study, Json& summary) const override;
    std::vector<NamedPartition> partitions() const override;
};

LeidenOptions leidenOptions(const Plan& plan, double resolution);

/// 0.8 gives "leiden:0.8", and 1 "leiden:1".
std::string leidenName(double resolution);

}  // namespace cellproof
