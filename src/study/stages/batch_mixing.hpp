#pragma once

#include "refine/mixing.hpp"
#include "study/stage.hpp"

namespace cellproof {

/// How well batches mix, before and after correction.
/// Summary: `batches.mixing` of `{before, after}` and `batches.levels[]` of `{name, cells, before, after}`, unless
/// there are fewer than two batches; `batches.notes[]`.
/// Query: `map/uncorrected`, the UMAP that the study would have without correction.
struct BatchMixing : StageResult {
    static const Stage stage;

    std::vector<std::string> names;
    std::vector<int> sizes;
    std::vector<std::string> remarks;  // Components has these among its notes.
    Mixing before;
    Mixing after;

    void describe(const Study& study, Json& summary) const override;
    Answer answer(const Study& study, std::string_view query) const override;
};

}  // namespace cellproof
