#include "study/stages/told_kmeans.hpp"

#include "study/stages/components.hpp"
#include "study/stages/kmeans_sweep.hpp"
#include "study/study.hpp"

namespace cellproof {
namespace {

std::shared_ptr<const StageResult> clusterAsTold(const Study& study, const Task& task) {
    const Points& points = study.get<Components>().pca.scores;
    auto told = std::make_shared<ToldKMeans>();
    told->k = study.plan().integer("/told_k");
    checkK(study, "the told k", told->k, points.count());
    const KMeansResult* swept = study.get<KMeansSweep>().fitAt(told->k);
    told->partition = swept ? swept->partition : kmeans(points, kmeansOptions(study.plan(), told->k), task).partition;
    return told;
}

}  // namespace

const Stage ToldKMeans::stage{
    .name = "kmeans_told",
    .title = "Clustering at the told k",
    .settings = {"/told_k"},
    .needs = {&KMeansSweep::stage},
    .wanted = [](const Study& study) { return !study.plan().at("/told_k").is_null(); },
    .run = clusterAsTold,
};

void ToldKMeans::describe(const Study& /*study*/, Json& summary) const {
    summary["told_k"] = k;
}

std::vector<NamedPartition> ToldKMeans::partitions() const {
    return {{"kmeans_told", "k-means, told k = " + std::to_string(k), &partition, "baseline_told"}};
}

}  // namespace cellproof
