#pragma once

#include "base/annotation.hpp"

namespace cellproof {

/// How much of the key a column tells: 1 if it has the key's groups under any name, merges them or splits them, and a
/// little less for a near copy.
double likenessOf(const Annotation& column, const Annotation& key);

}  // namespace cellproof
