#pragma once

#include "figure/canvas.hpp"
#include "plots/groups.hpp"

namespace cellproof::plots {

/// The column that the user chose for the composition, or else the sample, or else the first. "" if there is none.
std::string composedColumn(const model::Summary& summary, const model::Presentation& presentation);

/// A bar for each level of `column`, divided by `types`. With `presentation.typesAsBars` it is the other way round.
Figure composition(const Groups& types, const Groups& column, const model::Presentation& presentation);

}  // namespace cellproof::plots
