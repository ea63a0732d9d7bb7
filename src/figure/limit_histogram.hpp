#pragma once

#include <memory>
#include <string>
#include <vector>

#include "figure/canvas.hpp"

namespace cellproof {

/// One measure of the cells, with the limits that set some aside. Heights are square roots, so that the tails show.
struct LimitHistogram {
    struct Limit {
        double value = 0;  // One beyond the axis is only in the caption.
        bool upper = false;
        std::string label;  // For the caption. Empty if it is no limit at all, and is then not drawn.
    };

    std::string title;
    std::string axis;  // With its unit.
    std::shared_ptr<const std::vector<float>> sorted;
    double low = 0;  // The ends of the axis. Above 0 if it is logarithmic.
    double high = 1;
    bool logarithmic = false;
    std::vector<Limit> limits;

    /// Where the bars stand in a figure that fills `box`.
    static Box plotIn(Box box);

    /// The place of a value along the axis, from 0 to 1, and its inverse.
    double shareOf(double value) const;
    double valueAt(double share) const;

    int cellsBeyond(const Limit& limit) const;
};

Figure limitFigure(const LimitHistogram& histogram, float height);

}  // namespace cellproof
