#pragma once

#include "base/annotation.hpp"
#include "study/stage.hpp"

namespace cellproof {

/// The opened keys, and how well each partition agrees with them.
struct Scores : StageResult {
    static const Stage stage;

    std::vector<Annotation> keys;  // With a label for each kept cell.
    Json ari;                      // By partition, then by key.

    void describe(const Study& study, Json& summary) const override;
    Answer answer(const Study& study, std::string_view query) const override;
};

}  // namespace cellproof
