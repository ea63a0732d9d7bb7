#pragma once

#include <optional>
#include <string>
#include <vector>

#include "study/stage.hpp"
#include "study/stages/reclustering.hpp"

namespace cellproof {

/// The recommended groups after a person's merges, splits and reclusterings: the partition `curated`.
/// docs/groups.md lists its part of the summary and its queries.
struct Curated : StageResult {
    static const Stage stage;

    struct Outcome {
        int cells = 0;
        std::string obstacle;  // Why the edit was skipped, if it was.
        std::optional<Reclustering> reclustering;
    };

    Partition partition;
    std::vector<Outcome> outcomes;  // One for each edit of the plan.

    void describe(const Study& study, Json& summary) const override;
    std::vector<NamedPartition> partitions() const override;
    Answer answer(const Study& study, std::string_view query) const override;
};

/// The name of the partition that a person works with: "curated" if the plan has edits, or else "recommended".
std::string workingPartition(const Study& study);

}  // namespace cellproof
