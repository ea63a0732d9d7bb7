#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace cellproof {

using Texts = std::vector<std::string>;

/// 94655 gives "94,655".
std::string withCommas(std::int64_t number);

/// (1, "cell") gives "1 cell", and (2700, "cell") "2,700 cells".
std::string countOf(std::int64_t number, std::string_view noun);

/// (0.43991, 2) gives "0.44". Zero never has a minus sign.
std::string decimal(double value, int places);

/// The fewest digits that give the number back, as a double or a `single` float. NaN gives an empty text.
std::string textOfNumber(double number, bool single = false);
void appendNumber(std::string& text, double number, bool single = false);

/// The finite number that the whole text spells, if it does.
std::optional<double> numberSpeltBy(std::string_view text);

/// Days since the start of 1970 as "2024-03-09". Empty if that is no date.
std::string textOfDate(double days);

/// 0.296 gives "30%".
std::string percent(double share);

/// "a", "a and b", "a, b and c"; past `most` items, "a, b and 7 more".
std::string listOf(std::span<const std::string> items, std::size_t most = 6);

/// Changes ASCII letters only.
std::string lowerCase(std::string_view text);

}  // namespace cellproof
