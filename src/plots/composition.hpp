#pragma once

#include "figure/canvas.hpp"
#include "plots/groups.hpp"

namespace cellproof::plots {

/// A bar for each level of `column`, divided by `types`. With `presentation.typesAsBars` it is the other way round.
Figure composition(const Groups& types, const Groups& column, const model::Presentation& presentation);

}  // namespace cellproof::plots
