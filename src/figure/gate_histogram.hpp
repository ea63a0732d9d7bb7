#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "figure/axis.hpp"
#include "figure/canvas.hpp"

namespace cellproof {

/// The cells' values in equal bins, and a range of them whose ends may be open.
struct GateHistogram {
    std::string title;
    Axis axis;
    std::vector<int> bins;
    std::optional<double> from;
    std::optional<double> to;

    /// Sets `axis` and `bins`. Values that are not finite are left out.
    void count(std::span<const float> values);

    /// For a figure drawn in `box`: where a value lies, and the value there, rounded to about a pixel.
    float place(Box box, double value) const;
    double valueAt(Box box, float x) const;
};

/// Heights are square roots, or the cells without a gene would flatten all other bars.
Figure gateFigure(GateHistogram histogram);

}  // namespace cellproof
