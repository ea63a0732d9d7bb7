#pragma once

#include "study/stage.hpp"

namespace cellproof {

/// How much each cell looks like two. No threshold reaches it, so moving one does not score the cells again.
struct Doublets : StageResult {
    static const Stage stage;

    std::vector<float> scores;  // For each loaded cell, 0 where it has none. Empty if no cell has one.

    void describe(const Study& study, Json& summary) const override;
    Answer answer(const Study& study, std::string_view query) const override;
};

}  // namespace cellproof
