#pragma once

#include "embed/tsne.hpp"
#include "study/stage.hpp"

namespace cellproof {

/// A map that keeps small groups apart, a few iterations at a time so that it can be drawn while it converges.
/// Summary: `tsne` of `{distance, perplexity, exact, iterations, iterations_done, kl_divergence}`, the last null until
/// the end, and the first item of `maps[]`.
/// Query: `map/tsne`, x and y of each cell, interleaved.
struct TsneLayout : StageResult, Tsne {
    static const Stage stage;

    TsneOptions options;
    std::shared_ptr<const Graph> affinities;  // Shared between the steps, and released by the last.
    std::optional<double> divergence;

    void describe(const Study& study, Json& summary) const override;
    Answer answer(const Study& study, std::string_view query) const override;
};

}  // namespace cellproof
