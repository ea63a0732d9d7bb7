#pragma once

#include <optional>
#include <string>
#include <vector>

#include "figure/canvas.hpp"

namespace cellproof {

struct ScoreBar {
    std::string name;
    double score = 0;
    std::optional<double> baseline;
};

/// Scores of at most 1, each above its baseline. A click reports the bar's index.
struct ScoreBars {
    std::string title;
    std::vector<ScoreBar> bars;
    std::optional<int> selected;
};

Figure scoreBarsFigure(ScoreBars scores);

}  // namespace cellproof
