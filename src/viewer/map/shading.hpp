#pragma once

#include <optional>

#include "figure/colour.hpp"
#include "viewer/map/colourings.hpp"

namespace cellproof::viewer {

/// A colouring with its values: everything that the map, its legend and its tooltip need to agree.
class Shading {
public:
    Shading() = default;
    Shading(Colouring colouring, Values values);

    const Colouring& colouring() const { return colouring_; }
    const Values& values() const { return values_; }

    /// Cells in each category.
    const std::vector<int>& sizes() const { return sizes_; }
    int unassigned() const { return unassigned_; }
    std::optional<int> categoryOf(int cell) const;

    /// The ends of the ramp leave out the most extreme 0.5% on each side, which would wash out the rest.
    float low() const { return low_; }
    float high() const { return high_; }

    /// Faint for a cell that has no value.
    Colour colourOf(int cell) const;
    /// The same for the first `cells`. Those outside the `highlighted` category are faint too.
    std::vector<Colour> coloursOf(int cells, std::optional<int> highlighted) const;
    std::string describe(int cell) const;

private:
    float scaled(float value) const;

    Colouring colouring_;
    Values values_;
    std::vector<int> sizes_;
    int unassigned_ = 0;
    float low_ = 0;
    float high_ = 0;
};

constexpr Colour faintCell = rgb(0x8A94A0).withAlpha(.3f);

/// The ramp without its ends, in which single cells would vanish on the dark or the light background.
Colour measureColour(float share);

/// "2,310" or "3.52".
std::string measureText(float value);

}  // namespace cellproof::viewer
