#pragma once

#include <optional>
#include <string_view>

#include "study/study.hpp"

namespace cellproof {

/// Answers a query of docs/engine.md.
Answer answerQuery(const Study& study, std::string_view query);

/// What follows `prefix` in `query`, if it starts with that.
std::optional<std::string_view> after(std::string_view prefix, std::string_view query);

}  // namespace cellproof
