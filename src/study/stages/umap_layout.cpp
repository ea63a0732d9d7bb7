#include "study/stages/umap_layout.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "study/stages/components.hpp"
#include "study/stages/neighbour_graph.hpp"
#include "study/study.hpp"

namespace cellproof {
namespace {

// A fraction of a second's work, in cells × epochs.
constexpr int workInStep = 500'000;

std::shared_ptr<const StageResult> improveLayout(const Study& study, const Task& task) {
    const Plan& plan = study.plan();
    const Graph& graph = study.get<NeighbourGraph>().graph;
    const double minDistance = plan.number("/umap/min_dist");
    const UmapOptions options = umapOptions(plan, graph.nodes());
    const auto* earlier = study.find<UmapLayout>();
    Umap start = earlier ? earlier->umap : startUmap(graph, study.get<Components>().pca.scores, options.seed, task);
    const int from = start.epochsDone;
    const int to = std::min(options.epochs, from + std::clamp(workInStep / graph.nodes(), 1, options.epochs / 2));

    auto layout = std::make_shared<UmapLayout>();
    layout->epochs = options.epochs;
    layout->share = static_cast<double>(to) / options.epochs;
    const Task step = task.part(static_cast<double>(from) / options.epochs, layout->share);
    layout->umap = continueUmap(graph, std::move(start), to - from, options, step);
    if (minDistance > options.spread) {
        layout->notes.push_back("The UMAP's minimum distance is " + decimal(options.spread, 2) + " instead of " +
                                decimal(minDistance, 2) + ", because it cannot exceed the spread.");
    }
    return layout;
}

}  // namespace

UmapOptions umapOptions(const Plan& plan, int cells) {
    const double spread = plan.number("/umap/spread");
    return {.minDistance = std::min(plan.number("/umap/min_dist"), spread),
            .spread = spread,
            .epochs = plan.optionalInteger("/umap/epochs").value_or(cells > 10'000 ? 200 : 500),
            .seed = plan.seed("umap")};
}

const Stage UmapLayout::stage{
    .name = "umap",
    .title = "Drawing the UMAP",
    .settings = {"/umap"},
    .needs = {&Components::stage, &NeighbourGraph::stage},
    .wanted = [](const Study& study) { return study.plan().reaches("end"); },
    .cost = [](const Workload& size) { return (size.cells > 10'000 ? 4e-5 : 1e-4) * size.cells; },
    .run = improveLayout,
};

void UmapLayout::describe(const Study& /*study*/, Json& summary) const {
    summary["umap"] = {{"epochs", epochs}, {"epochs_done", umap.epochsDone}};
    summary["maps"].push_back({{"query", "map/umap"},
                               {"title", "UMAP"},
                               {"caption", "on a UMAP: gaps and island sizes measure nothing"},
                               {"share", share}});
}

Answer UmapLayout::answer(const Study& /*study*/, std::string_view query) const {
    if (query == "map/umap") return umap.positions;
    return {};
}

}  // namespace cellproof
