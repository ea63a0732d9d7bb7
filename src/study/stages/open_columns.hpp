#pragma once

#include <string_view>
#include <vector>

#include "study/study.hpp"

namespace cellproof {

/// The columns that may be shown now: while the key is sealed, none that is sealed or gives a sealed one away.
std::vector<const Annotation*> visibleColumns(const Study& study);

/// Null if there is no such column, or it may not be shown.
const Annotation* openColumn(const Study& study, std::string_view name);

/// Whether a column of few values tells apart two that are the same number, such as the subclusters 1.1 and 1.10.
bool holdsCodes(const Annotation& column);

}  // namespace cellproof
