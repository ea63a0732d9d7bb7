#pragma once

#include "io/rdata/object.hpp"

namespace cellproof::rdata {

/// Reads R's serialisation, versions 2 and 3, into `objects`. Returns what `Document::variables` does.
Object::Named parse(Input& input, std::deque<Object>& objects, const std::string& fileName);

}  // namespace cellproof::rdata
