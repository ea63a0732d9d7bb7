#include "study/stages/kmeans_sweep.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "base/text.hpp"
#include "study/stages/cells.hpp"
#include "study/stages/components.hpp"
#include "study/study.hpp"

namespace cellproof {
namespace {

std::shared_ptr<const StageResult> sweepK(const Study& study, const Task& task) {
    const Plan& plan = study.plan();
    const Points& points = study.get<Components>().pca.scores;
    const int minK = plan.integer("/kmeans/min_k");
    const int maxK = plan.integer("/kmeans/max_k");
    // A silhouette needs a cluster of at least two cells.
    const int mostK = points.count() - 1;
    checkK(study, "the smallest k", minK, mostK);

    const KMeansOptions options = kmeansOptions(plan, minK);
    const double fitShare = options.search == KMeansSearch::plain ? 0.95 : 0.65;
    auto sweep = std::make_shared<KMeansSweep>();
    sweep->firstK = minK;
    sweep->fits = kmeansSweep(points, minK, std::min(maxK, mostK), options, task.part(0, fitShare));
    std::vector<const Partition*> partitions;
    for (const KMeansResult& fit : sweep->fits) partitions.push_back(&fit.partition);
    sweep->choice = chooseBySilhouette(points, partitions, silhouetteOptions(plan), task.part(fitShare, 1));
    if (!sweep->choice.chosen) {
        throw InputError(study.input().name +
                         ": nothing is left to cluster, because nearly all cells are the same. Check the file.");
    }

    if (maxK > mostK) {
        sweep->notes.push_back("The sweep stops at k = " + withCommas(mostK) + " instead of " + withCommas(maxK) +
                               ", because there are only " + countOf(points.count(), "cell") + ".");
    }
    if (const int most = partitions.back()->clusters(); most < std::min(maxK, mostK)) {
        sweep->notes.push_back("No k gives more than " + countOf(most, "cluster") + ": the other cells are copies.");
    }
    return sweep;
}

}  // namespace

const Stage KMeansSweep::stage{
    .name = "kmeans",
    .title = "Sweeping k",
    .settings = {"/kmeans", "/silhouette"},
    .needs = {&Components::stage},
    .cost = [](const Workload& size) { return (size.plainKMeans ? 3e-4 : 2e-5) * size.cells; },
    .run = sweepK,
};

const KMeansResult* KMeansSweep::fitAt(int k) const {
    return k >= firstK && k - firstK < std::ssize(fits) ? &fits[k - firstK] : nullptr;
}

void KMeansSweep::describe(const Study& /*study*/, Json& summary) const {
    for (int i = 0; i < std::ssize(fits); ++i) {
        summary["sweeps"]["kmeans"].push_back(
            {{"k", firstK + i}, {"inertia", fits[i].inertia}, {"silhouette", orNull(choice.silhouettes[i])}});
    }
    summary["chosen_k"] = chosenK();
    const double silhouette = *choice.silhouettes[*choice.chosen];
    addFinding(
        summary, "sweep", "The rule picks " + countOf(chosenK(), "group"),
        "Its silhouette, " + decimal(silhouette, 2) + ", is the highest of the sweep. " +
            (silhouette < 0.25 ? "That is low: these groups touch or overlap."
                               : "The silhouette rewards the widest gaps, so it can miss finer groups that are real."));
}

std::vector<NamedPartition> KMeansSweep::partitions() const {
    std::vector<NamedPartition> named{{"kmeans_chosen", "k-means, chosen k = " + std::to_string(chosenK()),
                                       &fitAt(chosenK())->partition, "baseline_chosen"}};
    for (int i = 0; i < std::ssize(fits); ++i) {
        const std::string k = std::to_string(firstK + i);
        named.push_back({"kmeans:" + k, "k-means, k = " + k, &fits[i].partition});
    }
    return named;
}

KMeansOptions kmeansOptions(const Plan& plan, int k) {
    return {.clusters = k,
            .starts = plan.integer("/kmeans/starts"),
            .seed = plan.seed("starts"),
            .search = plan.text("/kmeans/search") == "plain" ? KMeansSearch::plain : KMeansSearch::condensed};
}

SilhouetteRuleOptions silhouetteOptions(const Plan& plan) {
    return {.cells = plan.integer("/silhouette/cells"), .seed = plan.seed("silhouette")};
}

void checkK(const Study& study, const std::string& what, int k, int most) {
    if (k <= most) return;
    throw InputError(study.input().name + ": " + what + " is " + withCommas(k) + ", but there are only " +
                     countOf(study.get<Cells>().count(), "cell") + ". Choose a k of at most " + withCommas(most) + ".");
}

}  // namespace cellproof
