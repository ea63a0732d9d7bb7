#pragma once

#include "prep/features.hpp"
#include "study/stage.hpp"

namespace cellproof {

/// The genes that the clustering uses, and how they are normalised.
struct GeneChoice : StageResult {
    static const Stage stage;

    Features features;

    void describe(const Study& study, Json& summary) const override;
    Answer answer(const Study& study, std::string_view query) const override;
};

FeatureOptions featureOptions(const Study& study);

}  // namespace cellproof
