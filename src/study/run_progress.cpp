#include "study/run_progress.hpp"

#include <algorithm>

namespace cellproof {
namespace {

constexpr double secondsBetweenReports = 0.1;

Workload workloadOf(const Study& study) {
    const double available = std::max<double>(1, study.survey().cellIds.size());
    Workload size{.cells = std::min<double>(available, study.plan().optionalInteger("/cells").value_or(available))};
    for (const SampleSurvey& sample : study.survey().samples) size.entriesRead += static_cast<double>(sample.entries);
    size.entries = size.entriesRead * size.cells / available;
    size.plainKMeans = study.plan().text("/kmeans/search") == "plain";
    return size;
}

}  // namespace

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

void RunProgress::startReadingFiles() {
    title_ = "Looking at the files";
    stageCost_ = 1;
}

std::optional<std::string> RunProgress::report(double shareOfStage) {
    shareOfStage_ = std::max(shareOfStage_, shareOfStage);
    if (lastReport_ != Clock::time_point() && secondsSince(lastReport_) < secondsBetweenReports) return std::nullopt;
    lastReport_ = Clock::now();
    const double total = costBehind_ + stageCost_ + costAhead_;
    const double share = total > 0 ? (costBehind_ + stageCost_ * shareOfStage_) / total : 0;
    const double elapsed = secondsSince(start_);
    const Json secondsLeft = elapsed > 1 && share > 0.02 ? Json(elapsed * (1 - share) / share) : Json();
    return jsonText({{"title", title_}, {"share", share}, {"seconds_left", secondsLeft}});
}

double RunProgress::secondsSince(Clock::time_point start) {
    return std::chrono::duration<double>(Clock::now() - start).count();
}

}  // namespace cellproof
