#include "session/run_progress.hpp"

#include <algorithm>

#include "model/state.hpp"
#include "study/memory.hpp"

namespace cellproof {

void RunProgress::startStep(const Study& study, std::span<const Stage* const> missing) {
    const Workload size = workloadOf(study);
    if (title_ != missing.front()->title) {
        costBehind_ += stageCost_;
        shareOfStage_ = 0;
        lastReport_ = {};
    }
    title_ = missing.front()->title;
    stageCost_ = missing.front()->cost(size);
    costAhead_ = 0;
    for (const Stage* stage : missing.subspan(1)) costAhead_ += stage->cost(size);
    stepStart_ = Clock::now();
}

void RunProgress::startWithFiles(bool writes) {
    title_ = writes ? "Writing the file" : "Looking at the files";
    stageCost_ = 1;
}

std::optional<std::string> RunProgress::report(double shareOfStage) {
    constexpr double secondsBetweenReports = 0.1;
    if (title_.empty()) return std::nullopt;
    shareOfStage_ = std::max(shareOfStage_, shareOfStage);
    if (lastReport_ != Clock::time_point() && secondsSince(lastReport_) < secondsBetweenReports) return std::nullopt;
    lastReport_ = Clock::now();
    const double total = costBehind_ + stageCost_ + costAhead_;
    const double share = total > 0 ? (costBehind_ + stageCost_ * shareOfStage_) / total : 0;
    const double elapsed = secondsSince(start_);
    const auto secondsLeft = elapsed > 1 && share > 0.02 ? std::optional(elapsed * (1 - share) / share) : std::nullopt;
    return answerOf(model::Progress{std::string(title_), share, secondsLeft});
}

double RunProgress::secondsSince(Clock::time_point start) {
    return std::chrono::duration<double>(Clock::now() - start).count();
}

}  // namespace cellproof
