#pragma once

#include "io/format.hpp"
#include "io/rdata/object.hpp"

namespace cellproof::rdata {

/// Whether it is a matrix or a data frame that may hold expression, or a list of matrices as Read10X gives it.
bool isPlainCounts(const Object& object, Document& document);
SampleContents openPlainCounts(const Object& object, Document& document, const Choices& choices);

}  // namespace cellproof::rdata
