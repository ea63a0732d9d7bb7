#pragma once

#include <optional>
#include <string>
#include <vector>

#include "figure/canvas.hpp"

namespace cellproof {

/// A score, and its interval if `low` is below `high`.
struct Estimate {
    double score;
    double low;
    double high;

    Estimate(double score, double low = 0, double high = 0) : score(score), low(low), high(high) {}
};

struct ScoreBar {
    std::string name;
    Estimate estimate;
    std::optional<Estimate> baseline;
};

/// Scores of at most 1, each above its baseline. A click reports the bar's index.
struct ScoreBars {
    std::string title;
    std::vector<ScoreBar> bars;
    std::optional<int> selected;
};

Figure scoreBarsFigure(ScoreBars scores);

}  // namespace cellproof
