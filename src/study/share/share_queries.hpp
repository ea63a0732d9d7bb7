#pragma once

#include "study/study.hpp"

namespace cellproof {

/// Answers the queries below `share/`.
Answer answerShareQuery(const Study& study, std::string_view query);

}  // namespace cellproof
