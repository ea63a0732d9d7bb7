#pragma once

#include <string>

#include "io/format.hpp"
#include "io/input.hpp"
#include "io/sample_names.hpp"
#include "io/value_kind.hpp"

namespace cellproof {

/// One sample, as it is known before the samples are pooled.
struct OpenedSample {
    std::string file;  // For messages.
    SampleOrigin origin;
    SampleContents contents;
    Genes genes;
    SampleSurvey survey;  // Its `geneOfFeature` points into `genes` until they are joined with the other samples'.
    ValueEvidence values;
};

}  // namespace cellproof
