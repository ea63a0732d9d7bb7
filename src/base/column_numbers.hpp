#pragma once

#include "base/annotation.hpp"

namespace cellproof {

/// Each cell's number, or NaN where its text is none.
std::vector<double> numbersIn(const Annotation& column);

/// Whether a column of few values tells apart two that are the same number, such as the subclusters 1.1 and 1.10.
bool holdsCodes(const Annotation& column);

/// Whether every value is a number, and none is a code.
bool holdsNumbers(const Annotation& column);

/// A text that few cells share, such as a second copy of the barcodes, can be looked up beside the labels.
bool identifiesCells(const Annotation& column);

/// Whether it holds more than `mostGroups` different numbers, and no codes. It reads evenly spaced values only, and one
/// of them may be a word, as "NA" is.
bool isMeasure(const Annotation& column, std::size_t mostGroups);

}  // namespace cellproof
