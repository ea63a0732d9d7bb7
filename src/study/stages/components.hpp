#pragma once

#include "prep/pca.hpp"
#include "study/stage.hpp"

namespace cellproof {

/// The principal components, on which cells are clustered. With a batch column, the scores are corrected for it; the
/// loadings and variances are always those of the uncorrected components.
struct Components : StageResult {
    static const Stage stage;

    PcaResult pca;

    void describe(const Study& study, Json& summary) const override;
    Answer answer(const Study& study, std::string_view query) const override;
};

/// x and y of each point, interleaved. y is 0 for points of one dimension.
std::vector<float> mapOf(const Points& points);

}  // namespace cellproof
