#pragma once

#include "prep/pca.hpp"
#include "study/stage.hpp"

namespace cellproof {

/// The principal components before batch correction. Without a batch this stage is skipped, and Components has them.
struct RawComponents : StageResult {
    static const Stage stage;

    PcaResult pca;
};

/// The plan's PCA of the kept cells and chosen genes.
PcaResult uncorrectedPca(const Study& study, std::vector<std::string>& notes, const Task& task);

}  // namespace cellproof
