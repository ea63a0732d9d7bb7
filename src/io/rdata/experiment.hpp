#pragma once

#include "io/format.hpp"
#include "io/rdata/object.hpp"

namespace cellproof::rdata {

/// A SingleCellExperiment, or any other SummarizedExperiment.
bool isExperiment(const Object& object);
SampleContents openExperiment(const Object& object, Document& document, const Choices& choices);

}  // namespace cellproof::rdata
