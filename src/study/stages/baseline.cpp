#include "study/stages/baseline.hpp"

#include "study/stages/cells.hpp"
#include "study/stages/kmeans_sweep.hpp"
#include "study/stages/supported.hpp"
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
    if (const auto* told = study.find<ToldKMeans>()) baseline->told = fit(told->k, task.part(0.5, 0.75));
    if (study.done(Supported::stage)) {
        const Partition* shown = study.partition(study.plan().text("/recommended"));
        if (shown != nullptr && shown->clusters() > 1)
            baseline->recommended = fit(shown->clusters(), task.part(0.75, 1));
    }
    return baseline;
}

}  // namespace

const Stage Baseline::stage{
    .name = "baseline",
    .title = "Clustering on technical measures",
    .settings = {"/recommended"},
    .needs = {&Supported::stage, &KMeansSweep::stage, &ToldKMeans::stage},
    .cost = [](const Workload& size) { return (size.plainKMeans ? 1e-5 : 1e-6) * size.cells; },
    .run = clusterTechnically,
};

std::vector<NamedPartition> Baseline::partitions() const {
    std::vector<NamedPartition> named{
        {"baseline_chosen", "Baseline, chosen k = " + std::to_string(chosen.k), &chosen.partition}};
    if (told) named.push_back({"baseline_told", "Baseline, told k = " + std::to_string(told->k), &told->partition});
    if (recommended) {
        named.push_back({"baseline_recommended", "Baseline, recommended k = " + std::to_string(recommended->k),
                         &recommended->partition});
    }
    return named;
}

}  // namespace cellproof
