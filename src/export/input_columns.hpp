#pragma once

#include "study/study.hpp"

namespace cellproof {

/// The input's own columns and those of added tables, as far as cells.csv may hold them. A name
/// among `taken` gets "_input" appended.
std::vector<Annotation> plainColumns(const Study& study, Texts taken);

}  // namespace cellproof
