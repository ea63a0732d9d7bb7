#pragma once

#include <cstdint>
#include <span>

namespace cellproof {

struct Colour {
    std::uint8_t red = 0;
    std::uint8_t green = 0;
    std::uint8_t blue = 0;
    std::uint8_t alpha = 255;

    constexpr Colour withAlpha(float share) const { return {red, green, blue, std::uint8_t(share * 255)}; }
    bool operator==(const Colour&) const = default;
};

constexpr Colour rgb(std::uint32_t hex) {
    return {std::uint8_t(hex >> 16), std::uint8_t(hex >> 8), std::uint8_t(hex)};
}

/// `from` at share 0, `to` at share 1.
Colour mix(Colour from, Colour to, float share);

/// Black or white, whichever is easier to read on `background`.
Colour inkOn(Colour background);

/// `hue` itself at turn 0, and then lighter and darker by turns.
Colour shadeOf(Colour hue, unsigned turn);

constexpr int distinctColours = 40;

/// The colour of a cluster or label, the same in every figure and theme. After `distinctColours`, the hues come again
/// in other shades.
Colour categoryColour(int category);

/// Between evenly spaced `stops`, for shares from 0 to 1.
Colour colourAlong(std::span<const Colour> stops, float share);

/// Viridis, for shares from 0 to 1.
Colour rampColour(float share);

}  // namespace cellproof
