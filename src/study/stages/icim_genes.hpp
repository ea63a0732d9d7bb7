#pragma once

#include "refine/icim.hpp"
#include "study/stage.hpp"

namespace cellproof {

/// The genes that ICIM finds, and its tree of splits.
struct IcimGenes : StageResult {
    static const Stage stage;

    IcimResult found;
    std::vector<Partition>
        sides;  // For each population: its two sides among all cells, or nothing if it was not split.

    /// Throws InputError, with the cause and what to try, if there are none.
    const std::vector<int>& genesOrRefusal(const Study& study) const;

    void describe(const Study& study, Json& summary) const override;
    std::vector<NamedPartition> partitions() const override;
    Answer answer(const Study& study, std::string_view query) const override;
};

}  // namespace cellproof
