#pragma once

#include <string_view>
#include <vector>

#include "study/study.hpp"

namespace cellproof {

/// Whether `column` has the groups of `key` under other names, merges them or splits them, on the cells that both
/// label. A column with a value for every few cells splits any groups by accident, and does not count.
bool givesAway(const Annotation& column, const Annotation& key);

/// The columns that may be shown now: while the key is sealed, none that is sealed or gives a sealed one away.
std::vector<const Annotation*> visibleColumns(const Study& study);

/// Null if there is no such column, or it may not be shown.
const Annotation* openColumn(const Study& study, std::string_view name);

}  // namespace cellproof
