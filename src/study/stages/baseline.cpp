#include "study/stages/baseline.hpp"

#include "study/stages/cells.hpp"
#include "study/stages/kmeans_sweep.hpp"
#include "study/stages/told_kmeans.hpp"
#include "study/study.hpp"

namespace cellproof {
namespace {

std::shared_ptr<const StageResult> clusterTechnically(const Study& study, const Task& task) {
    const Points points = technicalPoints(study.get<Cells>().measures);
    const auto fit = [&](int k, const Task& part) {
        return Baseline::Fit{k, kmeans(points, kmeansOptions(study.plan(), k), part).partition};
    };
    auto baseline = std::make_shared<Baseline>();
    baseline->chosen = fit(study.get<KMeansSweep>().chosenK(), task.part(0, 0.5));
    if (const auto* told = study.find<ToldKMeans>()) baseline->told = fit(told->k, task.part(0.5, 1));
    return baseline;
}

}  // namespace

const Stage Baseline::stage{
    .name = "baseline",
    .title = "Clustering on technical measures",
    .needs = {&KMeansSweep::stage, &ToldKMeans::stage},
    .cost = [](const Workload& size) { return 2e-5 * size.cells; },
    .run = clusterTechnically,
};

std::vector<NamedPartition> Baseline::partitions() const {
    std::vector<NamedPartition> named{
        {"baseline_chosen", "Baseline, chosen k = " + std::to_string(chosen.k), &chosen.partition}};
    if (told) named.push_back({"baseline_told", "Baseline, told k = " + std::to_string(told->k), &told->partition});
    return named;
}

}  // namespace cellproof
