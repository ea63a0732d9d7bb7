#pragma once

#include "base/partition.hpp"
#include "base/random.hpp"
#include "prep/features.hpp"

namespace cellproof {

/// How samples differ, which says whether correcting for them would help or harm.
struct SampleDifferences {
    /// How well the best-mixed tenth of the cells lie among those of other samples: 0 if apart, 1 if as by chance. A
    /// technical effect moves every cell, so where some cells mix, the differences between the others are their own.
    double bestMixing = 1;
    /// The share of the variation between populations that lies between samples. Near 1, each sample is a population.
    double betweenSamples = 0;
    /// Chosen genes that differ between samples far more than the rest do, as a cell type's markers would. Best first.
    std::vector<int> markers;
};

/// Looks at the first few thousand cells, which are in random order. There are at least two samples.
SampleDifferences compareSamples(const CountMatrix& counts, const Partition& samples, std::vector<int> genes,
                                 const FeatureOptions& options, Seed seed, const Task& task);

}  // namespace cellproof
