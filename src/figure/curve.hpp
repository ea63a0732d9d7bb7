#pragma once

#include <optional>
#include <string>
#include <vector>

#include "figure/canvas.hpp"

namespace cellproof {

struct CurvePoint {
    std::string label;  // Under the axis.
    double value = 0;
    std::string tip;
    std::string action;  // See Hotspot. A click reports the point's index.
    std::string flag;    // A word above the point, such as "chosen".
};

/// A measure along a sweep. The points are evenly spaced.
struct Curve {
    std::string title;
    std::string axisTitle;
    std::vector<CurvePoint> points;
    std::optional<int> selected;
    float height = 190;
    bool joined = true;  // By a line. Not for points whose order means nothing.
};

Figure curveFigure(Curve curve);

}  // namespace cellproof
