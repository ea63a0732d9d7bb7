#pragma once

#include "features/markers/markers.hpp"
#include "features/quality/quality.hpp"

namespace cellproof {

/// For each current cluster, what sets it apart from its nearest, and a verdict.
struct Evidence : StageResult {
    std::string partition;
    std::vector<model::EvidenceCard> cards;  // What depends on the samples and the reruns is added with the summary.
};

Evidence weighEvidence(const Source& source, const Cells& cells, const Doublets* doublets, const Space& space,
                       const Markers& markers, const Partitions& partitions);

}  // namespace cellproof
