#pragma once

#include <optional>

#include "figure/ramp.hpp"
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

    RampEnds ends() const { return ends_; }
    float low() const { return ends_.low; }
    float high() const { return ends_.high; }

    /// Faint for a cell that has no value.
    Colour colourOf(int cell) const;
    /// The same for the first `cells`. Those outside the `highlighted` category are faint too.
    std::vector<Colour> coloursOf(int cells, std::optional<int> highlighted) const;
    std::string describe(int cell) const;

private:
    Colouring colouring_;
    Values values_;
    std::vector<int> sizes_;
    int unassigned_ = 0;
    RampEnds ends_;
};

}  // namespace cellproof::viewer
