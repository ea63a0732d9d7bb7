#pragma once

#include <map>

#include "refine/suspect_clusters.hpp"
#include "study/stage.hpp"

namespace cellproof {

/// The clusters that look like artefacts. Adds `partitions.NAME.flags[]`, a list of short texts for each cluster, and
/// findings of the step "flags" for the recommended groups.
struct ClusterFlags : StageResult {
    static const Stage stage;

    /// By partition. Samples are looked at only in `describe`, and only while they are not sealed.
    std::map<std::string, std::vector<SuspectCluster>> poor;

    void describe(const Study& study, Json& summary) const override;
};

}  // namespace cellproof
