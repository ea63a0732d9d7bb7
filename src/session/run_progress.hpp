#pragma once

#include <chrono>

#include "study/study.hpp"

namespace cellproof {

/// Turns the progress of single steps into that of the whole run, weighting stages by their cost.
class RunProgress {
public:
    /// `missing` begins with the stage whose step starts.
    void startStep(const Study& study, std::span<const Stage* const> missing);
    void startWithFiles(bool writes);

    /// A model::Progress as JSON, unless nothing has started or one was given a moment ago.
    std::optional<std::string> report(double shareOfStage);

    double secondsInStep() const { return secondsSince(stepStart_); }

private:
    using Clock = std::chrono::steady_clock;
    static double secondsSince(Clock::time_point start);

    Clock::time_point start_ = Clock::now();
    Clock::time_point stepStart_;
    Clock::time_point lastReport_;
    std::string_view title_;
    double costBehind_ = 0;
    double stageCost_ = 0;
    double costAhead_ = 0;
    double shareOfStage_ = 0;
};

}  // namespace cellproof
