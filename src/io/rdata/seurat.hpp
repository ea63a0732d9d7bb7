#pragma once

#include "io/format.hpp"
#include "io/rdata/object.hpp"

namespace cellproof::rdata {

/// Of versions 2 to 5, or one of their assays.
bool isSeurat(const Object& object);
SampleContents openSeurat(const Object& object, Document& document, const Choices& choices);

}  // namespace cellproof::rdata
