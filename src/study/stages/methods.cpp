#include "study/stages/methods.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "base/error.hpp"
#include "base/text.hpp"
#include "cluster/extend.hpp"
#include "score/ari.hpp"
#include "study/stages/components.hpp"
#include "study/stages/kmeans_sweep.hpp"
#include "study/stages/leiden_sweep.hpp"
#include "study/stages/tsne_layout.hpp"
#include "study/stages/umap_layout.hpp"
#include "study/study.hpp"

namespace cellproof {
namespace {

constexpr int cellsInMethodSample = 10'000;
// Markers take memory for each cluster and gene.
constexpr int mostMethodClusters = 200;

bool comparesMethods(const Study& study) {
    return study.plan().at("/methods/run") == true && study.plan().reaches("end");
}

Points pointsOnMap(const std::vector<float>& positions) {
    Points points(static_cast<int>(positions.size() / 2), 2);
    for (int cell = 0; cell < points.count(); ++cell) std::copy_n(&positions[2 * cell], 2, points.row(cell));
    return points;
}

double spreadAboutCentre(const Points& points) {
    double variance = 0;
    for (int dimension = 0; dimension < points.dimensions(); ++dimension) {
        double mean = 0;
        for (int cell = 0; cell < points.count(); ++cell) mean += points.row(cell)[dimension];
        mean /= points.count();
        for (int cell = 0; cell < points.count(); ++cell) variance += std::pow(points.row(cell)[dimension] - mean, 2);
    }
    return std::sqrt(variance / points.count());
}

/// HDBSCAN counts with derived settings here, so that its sliders leave the other methods as they are.
std::pair<int, std::string> sharedClusterCount(const Study& study, const MethodInput& input, const Task& task) {
    if (const auto told = study.plan().optionalInteger("/told_k")) return {*told, "kmeans_told"};
    const MethodFit fit = fitMethod(methodTable().front(), input, study.plan(), Json::object(), task);
    if (fit.partition && fit.partition->clusters() > 1) return {fit.partition->clusters(), "hdbscan"};
    return {study.get<KMeansSweep>().chosenK(), "kmeans_chosen"};
}

std::shared_ptr<const StageResult> prepareMethods(const Study& study, const Task& task) {
    auto input = std::make_shared<MethodInput>();
    if (study.plan().text("/methods/on") == "components") {
        input->on = "components";
        input->points = study.get<Components>().pca.scores;
    } else {
        const auto* tsne = study.find<TsneLayout>();
        input->on = tsne ? "tsne" : "umap";
        input->points = pointsOnMap(tsne ? tsne->positions : study.get<UmapLayout>().umap.positions);
    }
    input->spread = spreadAboutCentre(input->points);
    std::tie(input->clusters, input->clustersFrom) = sharedClusterCount(study, *input, task);
    return input;
}

void limitClusters(MethodFit& fit) {
    const std::string title(fit.method->title);
    Partition& partition = *fit.partition;
    if (partition.clusters() == 0) {
        fit.notes.push_back(title + " finds no cluster and leaves every cell unassigned. Try other settings.");
    }
    if (partition.clusters() <= mostMethodClusters) return;
    fit.notes.push_back(title + " finds " + countOf(partition.clusters(), "cluster") + ". The " +
                        withCommas(mostMethodClusters) + " largest are kept, and the other cells are unassigned.");
    partition.sizes.resize(mostMethodClusters);
    std::ranges::replace_if(partition.clusterOf, [](int cluster) { return cluster >= mostMethodClusters; }, unassigned);
}

template <std::size_t Row>
Stage stageOfMethod() {
    const Method& method = methodTable()[Row];
    static const std::string title = "Comparing methods: " + std::string(method.title);
    return {
        .name = method.stage,
        .title = title,
        .settings = {method.settings},
        .needs = {&MethodInput::stage},
        .wanted = comparesMethods,
        .cost = [](const Workload& size) { return 3e-5 * size.cells; },
        .run = [](const Study& study, const Task& task) -> std::shared_ptr<const StageResult> {
            const Method& own = methodTable()[Row];
            const Plan& plan = study.plan();
            return std::make_shared<MethodFit>(
                fitMethod(own, study.get<MethodInput>(), plan, plan.at(own.settings), task));
        },
    };
}

std::vector<const Stage*> comparedStages() {
    std::vector<const Stage*> stages = methodStages();
    stages.push_back(&LeidenSweep::stage);
    return stages;
}

std::shared_ptr<const StageResult> compareMethods(const Study& study, const Task& /*task*/) {
    std::vector<NamedPartition> compared;
    for (const Stage* stage : comparedStages()) {
        std::ranges::copy_if(study.resultOf(*stage)->partitions(), std::back_inserter(compared),
                             &NamedPartition::reported);
    }
    auto agreement = std::make_shared<MethodAgreement>();
    agreement->ari.assign(compared.size(), std::vector<double>(compared.size(), 1));
    for (std::size_t a = 0; a < compared.size(); ++a) {
        agreement->names.push_back(compared[a].name);
        for (std::size_t b = 0; b < a; ++b) {
            agreement->ari[a][b] = agreement->ari[b][a] =
                adjustedRandIndex(tabulate(*compared[a].partition, *compared[b].partition));
        }
    }
    return agreement;
}

}  // namespace

MethodFit fitMethod(const Method& method, const MethodInput& input, const Plan& plan, Json settings, const Task& task) {
    MethodFit fit;
    fit.method = &method;
    const std::string title(method.title);
    const int most = input.on == "components" ? method.mostOnComponents : method.mostOnMap;
    std::vector<int> sample;
    Points sampled;
    if (input.points.count() > most) {
        sample = Random(plan.seed("method_sample")).sample(input.points.count(), std::min(most, cellsInMethodSample));
        sampled = input.points.select(sample);
        fit.sampled = sampled.count();
        fit.notes.push_back(title + " takes at most " + countOf(most, "cell") + ", so it ran on a random " +
                            withCommas(sampled.count()) + ". Every other cell follows its nearest sampled cell.");
    }
    MethodCall call{fit.sampled ? sampled : input.points, plan, task, input.clusters, std::move(settings)};
    try {
        fit.partition = method.cluster(call);
        if (fit.sampled) fit.partition = extendPartition(input.points, sample, *fit.partition, task.quiet());
        limitClusters(fit);
    } catch (const InputError& refusal) {
        fit.partition.reset();
        fit.notes = {title + " did not run. " + refusal.what()};
    }
    fit.settings = std::move(call.settings);
    return fit;
}

std::vector<const Stage*> methodStages() {
    static const auto stages = []<std::size_t... Row>(std::index_sequence<Row...>) {
        return std::array{stageOfMethod<Row>()...};
    }(std::make_index_sequence<methodCount>());
    std::vector<const Stage*> pointers;
    for (const Stage& stage : stages) pointers.push_back(&stage);
    return pointers;
}

const Stage MethodInput::stage{
    .name = "method_input",
    .title = "Preparing the methods",
    .settings = {"/methods/on", "/told_k"},
    .needs = {&Components::stage, &KMeansSweep::stage, &UmapLayout::stage, &TsneLayout::stage},
    .wanted = comparesMethods,
    .cost = [](const Workload& size) { return 1e-5 * size.cells; },
    .run = prepareMethods,
};

const Stage MethodAgreement::stage{
    .name = "agreement",
    .title = "Measuring how the methods agree",
    .needs = comparedStages(),
    .wanted = comparesMethods,
    .run = compareMethods,
};

void MethodInput::describe(const Study& /*study*/, Json& summary) const {
    summary["method_input"] = {{"on", on}, {"spread", spread}, {"clusters", clusters}, {"clusters_from", clustersFrom}};
}

void MethodFit::describe(const Study& /*study*/, Json& summary) const {
    const std::string name(method->name);
    summary["methods"][name] = {{"title", method->title},
                                {"settings", settings},
                                {"sampled", orNull(sampled)},
                                {"refused", !partition},
                                {"notes", notes}};
    if (partition) summary["partitions"][name]["unassigned"] = std::ranges::count(partition->clusterOf, unassigned);
}

std::vector<NamedPartition> MethodFit::partitions() const {
    if (!partition) return {};
    return {{std::string(method->name), std::string(method->title) + (sampled ? ", from a sample" : ""), &*partition}};
}

void MethodAgreement::describe(const Study& /*study*/, Json& summary) const {
    summary["agreement"] = {{"partitions", names}, {"ari", ari}};
}

}  // namespace cellproof
