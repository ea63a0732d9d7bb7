#include "study/stages/leiden_sweep.hpp"

#include <cmath>
#include <cstdio>

#include "base/error.hpp"
#include "base/text.hpp"
#include "study/stages/components.hpp"
#include "study/stages/kmeans_sweep.hpp"
#include "study/stages/neighbour_graph.hpp"
#include "study/study.hpp"

namespace cellproof {
namespace {

std::string resolutionText(double resolution) {
    char text[16];
    std::snprintf(text, sizeof text, "%g", resolution);
    return text;
}

std::vector<double> resolutionsOf(const Plan& plan) {
    constexpr int most = 100;
    // Whole thousandths add up exactly, so the third resolution is 0.3 and not 0.30000000000000004.
    const auto thousandths = [&](const char* setting) { return std::lround(1000 * plan.number(setting)); };
    const long first = thousandths("/leiden/min_resolution");
    const long last = thousandths("/leiden/max_resolution");
    const long step = thousandths("/leiden/step");
    if (last < first) {
        throw InputError("The highest resolution, " + resolutionText(last / 1000.0) + ", is below the lowest, " +
                         resolutionText(first / 1000.0) + ". Change one of them in the plan.");
    }
    if (const long count = (last - first) / step + 1; count > most) {
        throw InputError("The plan asks for " + countOf(count, "resolution") + ", but a sweep has at most " +
                         withCommas(most) + ". Choose a larger resolution step.");
    }
    std::vector<double> resolutions;
    for (long value = first; value <= last; value += step) resolutions.push_back(value / 1000.0);
    return resolutions;
}

std::shared_ptr<const StageResult> sweepResolution(const Study& study, const Task& task) {
    const Plan& plan = study.plan();
    auto sweep = std::make_shared<LeidenSweep>();
    sweep->resolutions = resolutionsOf(plan);
    std::vector<LeidenOptions> runs;
    for (const double resolution : sweep->resolutions) runs.push_back(leidenOptions(plan, resolution));
    sweep->fits = leiden(study.get<NeighbourGraph>().graph, runs, task.part(0, 0.85));

    std::vector<const Partition*> partitions;
    for (const LeidenResult& fit : sweep->fits) partitions.push_back(&fit.partition);
    sweep->choice =
        chooseBySilhouette(study.get<Components>().pca.scores, partitions, silhouetteOptions(plan), task.part(0.85, 1));
    if (!sweep->choice.chosen) {
        sweep->notes.emplace_back(
            partitions.front()->clusters() == 1
                ? "Leiden finds only one cluster, so no resolution is chosen. To look for finer groups, raise the "
                  "highest resolution."
                : "Leiden's clusters are too small to have a silhouette, so no resolution is chosen. Lower the "
                  "lowest resolution.");
    }
    return sweep;
}

}  // namespace

const Stage LeidenSweep::stage{
    .name = "leiden",
    .title = "Sweeping the resolution",
    .settings = {"/leiden", "/silhouette"},
    .needs = {&Components::stage, &NeighbourGraph::stage},
    .wanted = [](const Study& study) { return study.plan().reaches("leiden"); },
    .cost = [](const Workload& size) { return 7e-5 * size.cells; },
    .run = sweepResolution,
};

void LeidenSweep::describe(const Study& /*study*/, Json& summary) const {
    for (int i = 0; i < std::ssize(fits); ++i) {
        summary["sweeps"]["leiden"].push_back({{"resolution", resolutions[i]},
                                               {"clusters", fits[i].partition.clusters()},
                                               {"silhouette", orNull(choice.silhouettes[i])},
                                               {"modularity", fits[i].modularity},
                                               {"partition", leidenName(resolutions[i])}});
    }
    summary["chosen_resolution"] = nullptr;
    if (!choice.chosen) return;
    const int chosen = *choice.chosen;
    summary["chosen_resolution"] = resolutions[chosen];

    const double silhouette = *choice.silhouettes[chosen];
    std::string text = "Its silhouette, " + decimal(silhouette, 2) + ", is the highest of the sweep.";
    if (silhouette < 0.25) text += " That is low: these groups touch or overlap.";
    const int fewest = fits.front().partition.clusters(), most = fits.back().partition.clusters();
    if (fewest != most) {
        text += " The sweep goes from " + withCommas(fewest) + " to " + countOf(most, "group") +
                ", so their number is a choice of resolution as well as a property of the cells.";
    }
    addFinding(summary, "sweep_leiden",
               "For Leiden, the rule picks resolution " + resolutionText(resolutions[chosen]) + ", with " +
                   countOf(fits[chosen].partition.clusters(), "group"),
               text);
}

std::vector<NamedPartition> LeidenSweep::partitions() const {
    std::vector<NamedPartition> named;
    if (choice.chosen) {
        named.push_back({"leiden", "Leiden, chosen resolution " + resolutionText(resolutions[*choice.chosen]),
                         &fits[*choice.chosen].partition});
    }
    for (int i = 0; i < std::ssize(fits); ++i) {
        named.push_back(
            {leidenName(resolutions[i]), "Leiden, resolution " + resolutionText(resolutions[i]), &fits[i].partition});
    }
    return named;
}

LeidenOptions leidenOptions(const Plan& plan, double resolution) {
    return {.resolution = resolution, .iterations = plan.integer("/leiden/iterations"), .seed = plan.seed("leiden")};
}

std::string leidenName(double resolution) {
    return "leiden:" + resolutionText(resolution);
}

}  // namespace cellproof
