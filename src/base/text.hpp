#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

namespace cellproof {

/// 94655 gives "94,655".
std::string withCommas(std::int64_t number);

/// (1, "cell") gives "1 cell", and (2700, "cell") "2,700 cells".
std::string countOf(std::int64_t number, std::string_view noun);

/// (0.43991, 2) gives "0.44". Zero never has a minus sign.
std::string decimal(double value, int places);

/// 0.296 gives "30%".
std::string percent(double share);

/// "a", "a and b", "a, b and c"; past `most` items, "a, b and 7 more".
std::string listOf(std::span<const std::string> items, std::size_t most = 6);

/// Changes ASCII letters only.
std::string lowerCase(std::string_view text);

}  // namespace cellproof
