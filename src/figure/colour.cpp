#include "figure/colour.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <vector>

namespace cellproof {
namespace {

using Triple = std::array<float, 3>;
using Transform = std::array<Triple, 3>;

Triple transformed(const Transform& rows, Triple v) {
    Triple result{};
    for (int i = 0; i < 3; ++i) result[i] = rows[i][0] * v[0] + rows[i][1] * v[1] + rows[i][2] * v[2];
    return result;
}

Triple linearLight(Colour colour) {
    const auto decode = [](float byte) { return std::pow(byte / 255, 2.2f); };
    return {decode(colour.red), decode(colour.green), decode(colour.blue)};
}

/// Oklab (Ottosson 2020), in which distance follows perceived difference.
Triple oklab(Triple light) {
    constexpr Transform toCones{{{.4122f, .5363f, .0514f}, {.2119f, .6807f, .1074f}, {.0883f, .2817f, .6300f}}};
    constexpr Transform toLab{{{.2105f, .7936f, -.0041f}, {1.978f, -2.4286f, .4506f}, {.0259f, .7828f, -.8087f}}};
    Triple cones = transformed(toCones, light);
    for (float& cone : cones) cone = std::cbrt(std::max(cone, 0.f));
    return transformed(toLab, cones);
}

/// A colour as seen with full colour vision, with protanopia and with deuteranopia (Viénot et al. 1999).
using Appearance = std::array<Triple, 3>;

Appearance appearanceOf(Colour colour) {
    constexpr Transform protanopia{{{.1124f, .8876f, 0}, {.1124f, .8876f, 0}, {.004f, -.004f, 1}}};
    constexpr Transform deuteranopia{{{.2928f, .7072f, 0}, {.2928f, .7072f, 0}, {-.0223f, .0223f, 1}}};
    const Triple light = linearLight(colour);
    return {oklab(light), oklab(transformed(protanopia, light)), oklab(transformed(deuteranopia, light))};
}

/// The difference for whoever sees the least of it. Full vision counts half, which keeps the hues varied too.
float difference(const Appearance& a, const Appearance& b) {
    const auto seenBy = [&](int i) { return std::hypot(a[i][0] - b[i][0], a[i][1] - b[i][1], a[i][2] - b[i][2]); };
    return std::min({seenBy(0) / 2, seenBy(1), seenBy(2)});
}

struct Candidate {
    Colour colour;
    Appearance appearance;
    float nearest = 1;
};

/// Colours that show on both themes' backgrounds, and are neither garish nor the grey of unassigned cells.
std::vector<Candidate> candidateColours() {
    std::vector<Candidate> candidates;
    constexpr int levels = 12;
    const auto level = [](int index) { return std::uint8_t(index % levels * 255 / (levels - 1)); };
    for (int i = 0; i < levels * levels * levels; ++i) {
        const Colour colour{level(i), level(i / levels), level(i / levels / levels)};
        const Appearance appearance = appearanceOf(colour);
        const auto [lightness, a, b] = appearance[0];
        const float chroma = std::hypot(a, b);
        if (lightness > .47f && lightness < .81f && chroma > .06f && chroma < .16f) {
            candidates.push_back({colour, appearance});
        }
    }
    return candidates;
}

/// Starts with six of Okabe and Ito's colours, then keeps adding the colour least like any so far.
std::vector<Colour> makePalette() {
    std::vector palette{rgb(0x0072B2), rgb(0xE69F00), rgb(0x009E73), rgb(0xCC79A7), rgb(0x56B4E9), rgb(0xD55E00)};
    std::vector<Candidate> candidates = candidateColours();
    for (int i = 0; i < distinctColours; ++i) {
        if (i == palette.size()) palette.push_back(std::ranges::max(candidates, {}, &Candidate::nearest).colour);
        const Appearance added = appearanceOf(palette[i]);
        for (Candidate& other : candidates)
            other.nearest = std::min(other.nearest, difference(added, other.appearance));
    }
    return palette;
}

}  // namespace

Colour mix(Colour from, Colour to, float share) {
    const auto blend = [&](int a, int b) { return std::uint8_t(std::lround(a + (b - a) * share)); };
    return {blend(from.red, to.red), blend(from.green, to.green), blend(from.blue, to.blue),
            blend(from.alpha, to.alpha)};
}

Colour inkOn(Colour background) {
    return oklab(linearLight(background))[0] > .62f ? rgb(0x10151C) : rgb(0xFFFFFF);
}

Colour shadeOf(Colour hue, unsigned turn) {
    constexpr std::array towardsWhite{0.f, .42f, -.33f, .66f, -.55f, .21f, -.17f};
    const float shade = towardsWhite[turn % towardsWhite.size()];
    return mix(hue, rgb(shade > 0 ? 0xFFFFFF : 0), std::abs(shade));
}

Colour categoryColour(int category) {
    static const std::vector<Colour> palette = makePalette();
    return shadeOf(palette[unsigned(category) % distinctColours], unsigned(category) / distinctColours);
}

Colour rampColour(float share) {
    constexpr std::array stops{rgb(0x440154), rgb(0x472D7B), rgb(0x3B528B), rgb(0x2C728E), rgb(0x21918C),
                               rgb(0x28AE80), rgb(0x5EC962), rgb(0xADDC30), rgb(0xFDE725)};
    return colourAlong(stops, share);
}

Colour colourAlong(std::span<const Colour> stops, float share) {
    const float place = (share > 0 ? std::min(share, 1.f) : 0) * (stops.size() - 1);
    const int below = std::min<int>(place, stops.size() - 2);
    return mix(stops[below], stops[below + 1], place - below);
}

}  // namespace cellproof
