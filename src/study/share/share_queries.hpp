#pragma once

#include "study/study.hpp"

namespace cellproof {

/// Answers `share/recording/OPTIONS` with the content of a shared page, as docs/sharing.md describes. The answer is a
/// text if no page can be made, and then gives the reason.
Answer answerShareQuery(const Study& study, std::string_view query);

}  // namespace cellproof
