#pragma once

#include <span>
#include <string>

#include "figure/colour.hpp"

namespace cellproof {

/// The values at the ends of a colour bar.
struct RampEnds {
    float low = 0;
    float high = 0;
    bool logarithmic = false;

    /// From 0 to 1.
    float shareOf(float value) const;
    std::string lowText() const;
    std::string highText() const;
    bool operator==(const RampEnds&) const = default;
};

/// Leaves out the most extreme 0.5% on each side, which would wash out the rest.
RampEnds rampEnds(std::span<const float> values, bool logarithmic);
/// From 0 to what all but 1% of the cells that express the gene stay below, so that a rare gene shows too.
RampEnds expressionEnds(std::span<const float> values);

constexpr Colour faintCell = rgb(0x8A94A0).withAlpha(.3f);

/// Viridis without its ends, in which single cells would vanish on the dark or the light background.
Colour measureColour(float share);
/// For white paper: from a light grey, through orange, to a dark purple.
Colour expressionColour(float share);

/// "2,310" or "3.52".
std::string measureText(float value);

}  // namespace cellproof
