#include "study/stages/components.hpp"

#include <numeric>

#include "base/text.hpp"
#include "study/stages/batch_advice.hpp"
#include "study/stages/batch_correction.hpp"
#include "study/stages/cells.hpp"
#include "study/stages/gene_choice.hpp"
#include "study/stages/raw_components.hpp"
#include "study/study.hpp"

namespace cellproof {
namespace {

std::shared_ptr<const StageResult> findComponents(const Study& study, const Task& task) {
    auto components = std::make_shared<Components>();
    PcaResult& pca = components->pca;
    pca = correctsBatches(study) ? study.get<RawComponents>().pca : uncorrectedPca(study, components->notes, task);
    pca.scores = correctBatches(study, std::move(pca.scores), study.get<Cells>().origin, components->notes, task);
    return components;
}

}  // namespace

const Stage Components::stage{
    .name = "pca",
    .title = "Finding principal components",
    .settings = {"/pca", "/batches"},
    .needs = {&GeneChoice::stage, &RawComponents::stage},
    .cost = [](const Workload& size) { return 0.1 + 5e-8 * size.entries; },
    .run = findComponents,
};

void Components::describe(const Study& study, Json& summary) const {
    const std::vector<double>& ratios = pca.varianceRatio;
    summary["variance_ratio"] = ratios;
    addFinding(summary, "cells", countOf(pca.scores.count(), study.input().simulated ? "simulated cell" : "cell"),
               "Cells are compared on " + countOf(std::ssize(ratios), "principal component") + " of " +
                   countOf(pca.loadings.count(), "chosen gene") + ". Together they hold " +
                   percent(std::accumulate(ratios.begin(), ratios.end(), 0.0)) + " of the variance in those genes.");
    addBatchAdvice(study, summary);
}

Answer Components::answer(const Study& /*study*/, std::string_view query) const {
    if (query == "map/pca") return mapOf(pca.scores);
    return {};
}

std::vector<float> mapOf(const Points& points) {
    std::vector<float> map;
    map.reserve(2 * points.count());
    for (int point = 0; point < points.count(); ++point)
        map.insert(map.end(), points.row(point), points.row(point) + 2);
    return map;
}

}  // namespace cellproof
