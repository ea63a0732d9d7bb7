#include "figure/print_text.hpp"

#include <algorithm>
#include <array>

namespace cellproof {
namespace {

// From the space to the tilde.
constexpr std::array<short, 95> helveticaWidths{
    278, 278, 355, 556, 556, 889, 667, 191, 333, 333, 389, 584, 278, 333,  278, 278, 556, 556, 556,
    556, 556, 556, 556, 556, 556, 556, 278, 278, 584, 584, 584, 556, 1015, 667, 667, 722, 722, 667,
    611, 778, 722, 278, 500, 667, 556, 833, 722, 778, 667, 778, 722, 667,  611, 722, 667, 944, 667,
    667, 611, 278, 278, 278, 469, 556, 333, 556, 556, 500, 556, 556, 278,  556, 556, 222, 222, 500,
    222, 833, 556, 556, 556, 556, 333, 500, 278, 556, 500, 722, 500, 500,  500, 334, 260, 334, 584};
constexpr std::array<short, 95> helveticaBoldWidths{
    278, 333, 474, 556, 556, 889, 722, 238, 333, 333, 389, 584, 278, 333, 278, 278, 556, 556, 556,
    556, 556, 556, 556, 556, 556, 556, 333, 333, 584, 584, 584, 611, 975, 722, 722, 722, 722, 667,
    611, 778, 722, 278, 556, 722, 611, 833, 722, 778, 667, 778, 722, 667, 611, 722, 667, 944, 667,
    667, 611, 333, 278, 333, 584, 556, 333, 556, 611, 556, 611, 556, 333, 611, 611, 278, 278, 556,
    278, 889, 611, 611, 611, 611, 389, 556, 333, 611, 556, 778, 556, 556, 500, 389, 280, 389, 584};

// For each character from U+00C0 to U+00FF, an ASCII letter about as wide.
constexpr std::string_view latinLookalikes = "AAAAAAWCEEEEIIIIDNOOOOO+OUUUUYPbaaaaaamceeeeIIIIonooooo+ouuuuypy";

}  // namespace

char32_t takeCharacter(std::string_view& text) {
    const unsigned char first = text[0];
    const std::size_t length = first >= 0xF0 ? 4 : first >= 0xE0 ? 3 : first >= 0x80 ? 2 : 1;
    char32_t code = length == 1 ? first : first & (0x7F >> length);
    bool whole = text.size() >= length && (length == 1 || (first >= 0xC2 && first <= 0xF4));
    for (std::size_t i = 1; whole && i < length; ++i) {
        whole = (text[i] & 0xC0) == 0x80;
        code = code << 6 | (text[i] & 0x3F);
    }
    const bool allowed = whole && (length == 1   ? code >= 0x20 && code != 0x7F
                                   : length == 2 ? code >= 0xA0
                                   : length == 3 ? code >= 0x800 && code < 0xFFFE && (code < 0xD800 || code > 0xDFFF)
                                                 : code >= 0x10000 && code <= 0x10FFFF);
    text.remove_prefix(allowed ? length : 1);
    return allowed ? code : U' ';
}

int characterWidth(char32_t character, bool bold) {
    if (character >= 0xC0 && character <= 0xFF)
        character = static_cast<unsigned char>(latinLookalikes[character - 0xC0]);
    if (character >= ' ' && character <= '~') return (bold ? helveticaBoldWidths : helveticaWidths)[character - ' '];
    const auto among = [&](std::u32string_view characters) { return characters.find(character) != characters.npos; };
    if (among(U"\u00A0·‘’")) return 278;
    if (among(U"“”²³¹°")) return bold ? 500 : 333;
    if (character >= 0x2E80 || among(U"…—→←↔‰™")) return 1000;
    return character >= 0x391 && character <= 0x3A9 ? 700 : 570;
}

float estimatedTextWidth(std::string_view text, bool bold) {
    int width = 0;
    while (!text.empty()) width += characterWidth(takeCharacter(text), bold);
    return width * printFontSize / 1000;
}

}  // namespace cellproof
