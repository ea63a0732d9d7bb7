#pragma once

#include <string_view>

namespace cellproof {

/// In a figure's pixels. On paper it is 7 points.
constexpr float printFontSize = 12;

/// Takes the first character off `text`. A control character, or a byte that is not UTF-8, comes back as a space: one
/// of them would spoil a whole file.
char32_t takeCharacter(std::string_view& text);

/// In thousandths of the font's size. It is exact for ASCII in Helvetica and Arial.
int characterWidth(char32_t character, bool bold);

/// About the width of `text` in a figure's file.
float estimatedTextWidth(std::string_view text, bool bold);

}  // namespace cellproof
