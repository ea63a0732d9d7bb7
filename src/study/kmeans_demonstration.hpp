#pragma once

#include "study/study.hpp"

namespace cellproof {

/// Answers `lloyd/[[x, y], …]`: one round of k-means from those centres, on the first two components of at most 1,000
/// cells. The answer is JSON: `clusters[]` for the first cells of `map/pca`, their `inertia`, and the centres `moved`.
Answer answerLloydQuery(const Study& study, std::string_view query);

}  // namespace cellproof
