#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "io/guess.hpp"

namespace cellproof {

/// A number with this decimal mark. The other mark, a space or an apostrophe may set off thousands.
std::optional<double> parseNumber(std::string_view field, char decimalMark);

/// With whichever mark makes it a number.
std::optional<double> parseAnyNumber(std::string_view field);

/// Throws InputError unless `number`, which was read from `field`, is finite and not negative.
float requireCount(std::optional<double> number, std::string_view field, std::string_view file, std::int64_t line);

/// Learns from a table's numbers whether 1,234 and 1.234 are fractions or thousands.
class DecimalMark {
public:
    DecimalMark(std::string file, char separator) : file_(std::move(file)), separator_(separator) {}

    /// `field` is a number.
    void see(std::string_view field, std::int64_t line);

    /// Asks, by the guess "decimal", if no number settles it.
    char settle(const Choices& choices, std::vector<Guess>& made) const;

private:
    struct Example {
        std::string text;
        std::int64_t line = 0;
    };

    std::string file_;
    char separator_;
    Example point_;
    Example comma_;
    Example either_;
};

}  // namespace cellproof
