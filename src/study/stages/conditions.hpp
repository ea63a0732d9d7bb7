#pragma once

#include <string>
#include <vector>

#include "markers/treatment.hpp"
#include "study/stage.hpp"
#include "study/stages/condition_samples.hpp"

namespace cellproof {

/// Treated against control, in each cell type. It is not wanted while a column that it reads is sealed or missing.
/// docs/conditions.md lists its part of the summary.
///
/// | Query | Answer |
/// |---|---|
/// | `conditions/TYPE` | JSON: `{gene, level, log_fold_change, p, adjusted_p}` for each strong gene, the best first |
/// | `file/conditions.csv`, `file/proportions.csv` | Every type's genes, and every type's share of every sample |
///
/// TYPE is a place in `conditions.types[]`.
struct Conditions : StageResult {
    static const Stage stage;

    struct CellType {
        std::string name;
        std::vector<int> cells;  // By sample.
        UsableSamples samples;
        std::vector<GeneEffect> genes;
        std::string whyNoTest;  // Empty if the genes have p-values.
        Effect proportion;
    };

    std::string refusal;  // If there is one, the rest is empty.
    Experiment experiment;
    UsableSamples wholeSamples;  // Those of the proportions.
    std::vector<CellType> types;

    void describe(const Study& study, Json& summary) const override;
    Answer answer(const Study& study, std::string_view query) const override;
};

}  // namespace cellproof
