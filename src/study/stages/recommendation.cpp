#include "study/stages/recommendation.hpp"

#include "study/stages/kmeans_sweep.hpp"
#include "study/study.hpp"

namespace cellproof {
namespace {

std::shared_ptr<const StageResult> recommend(const Study& study, const Task& /*task*/) {
    auto recommendation = std::make_shared<Recommendation>();
    recommendation->source = "kmeans_chosen";
    recommendation->partition = *study.partition(recommendation->source);
    return recommendation;
}

}  // namespace

const Stage Recommendation::stage{
    .name = "recommend",
    .title = "Recommending groups",
    .needs = {&KMeansSweep::stage},
    .run = recommend,
};

void Recommendation::describe(const Study& /*study*/, Json& summary) const {
    summary["partitions"]["recommended"]["same_as"] = source;
}

std::vector<NamedPartition> Recommendation::partitions() const {
    return {{"recommended", "Recommended", &partition}};
}

}  // namespace cellproof
