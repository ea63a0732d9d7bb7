#pragma once

#include "embed/umap.hpp"
#include "study/plan.hpp"
#include "study/stage.hpp"

namespace cellproof {

/// The main map, a few epochs at a time so that it can be drawn while it converges.
/// Summary: `umap` of `{epochs, epochs_done}`, and an item of `maps[]`, `{query, title, caption, share}`.
/// Query: `map/umap`, x and y of each cell, interleaved.
struct UmapLayout : StageResult {
    static const Stage stage;

    Umap umap;
    int epochs = 0;

    void describe(const Study& study, Json& summary) const override;
    Answer answer(const Study& study, std::string_view query) const override;
};

UmapOptions umapOptions(const Plan& plan, int cells);

}  // namespace cellproof
