#pragma once

#include "study/stage.hpp"

namespace cellproof {

/// The baseline check that needs no labels. Adds `technical_ari.PARTITION`, the agreement with a technical partition
/// of as many clusters, and `sample_ari`, that of the recommended partition with the samples, unless those are sealed.
struct TechnicalCheck : StageResult {
    static const Stage stage;

    Json ari = Json::object();

    void describe(const Study& study, Json& summary) const override;
};

}  // namespace cellproof
