#pragma once

#include "base/annotation.hpp"
#include "study/stage.hpp"

namespace cellproof {

/// The opened keys, and how well each partition agrees with them. docs/scores.md lists the fields and queries.
struct Scores : StageResult {
    static const Stage stage;

    std::vector<Annotation> keys;  // With a label for each kept cell.
    std::vector<int> detecting;    // For each gene, the cells that have it.
    Json allAri = Json::object();  // By partition, then by key.
    Json byKey = Json::object();
    Json predictions = Json::array();

    /// Null if there is no such key, or it could not be scored.
    const Annotation* keyNamed(std::string_view name) const;

    void describe(const Study& study, Json& summary) const override;
    Answer answer(const Study& study, std::string_view query) const override;
};

}  // namespace cellproof
