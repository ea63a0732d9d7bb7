#pragma once

#include <functional>

#include "io/format.hpp"

// Seurat's assays, SingleCellExperiment's alternative experiments and MuData's modalities.

namespace cellproof {

struct Assay {
    std::string name;
    std::int64_t features = 0;  // None if it has neither counts nor normalised values.
    std::function<SampleContents(const Choices&)> open;
};

/// Makes the guess "assay", opens the one that has the gene expression, and adds the counts of one of antibodies.
SampleContents openAssays(std::vector<Assay> assays, const std::string& fileName, const Choices& choices);

/// Makes these the sample's further features. Their source reads them as the features from 0, and `cellOf` has the
/// sample's cell, or `unassigned`, for each of its own.
void addAntibodies(SampleContents& sample, const Texts& names, std::shared_ptr<const MatrixSource> source,
                   std::vector<int> cellOf);

}  // namespace cellproof
