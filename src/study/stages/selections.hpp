#pragma once

#include "study/stage.hpp"

namespace cellproof {

/// The plan's selections of cells, and the comparison between them: see docs/selections.md.
///
/// It keeps nothing and reads the plan when it is asked, so selecting cells never leaves the study unfinished.
struct Selections : StageResult {
    static const Stage stage;

    void describe(const Study& study, Json& summary) const override;
    Answer answer(const Study& study, std::string_view query) const override;
};

}  // namespace cellproof
