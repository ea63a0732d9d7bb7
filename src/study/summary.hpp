#pragma once

#include "study/study.hpp"

namespace cellproof {

/// The content of summary.json, for the stages that have run. The study has an input.
Json summaryOf(const Study& study);

}  // namespace cellproof
