#pragma once

#include "study/json.hpp"

namespace cellproof {

/// What the numbers of a summary say, as a list of `{step, title, text}` in plain sentences.
Json findingsOf(const Json& summary);

}  // namespace cellproof
