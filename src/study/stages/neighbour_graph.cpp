#include "study/stages/neighbour_graph.hpp"

#include "base/text.hpp"
#include "embed/fuzzy_graph.hpp"
#include "study/stages/components.hpp"
#include "study/study.hpp"

namespace cellproof {
namespace {

std::shared_ptr<const StageResult> linkNeighbours(const Study& study, const Task& task) {
    const Points& points = study.get<Components>().pca.scores;
    const int wanted = study.plan().integer("/neighbours/count");
    const NeighbourOptions options{.k = wanted - 1, .seed = study.plan().seed("neighbours")};
    const Neighbours neighbours = nearestNeighbours(points, options, task.part(0, 0.93));

    auto result = std::make_shared<NeighbourGraph>();
    result->graph = fuzzyGraph(neighbours, task.part(0.93, 1));
    result->count = neighbours.k + 1;
    result->exact = neighbours.exact;
    result->recall = neighbours.recall;
    if (result->count < wanted) {
        result->notes.push_back("Used " + countOf(result->count, "neighbour") + " instead of " + withCommas(wanted) +
                                ", because there are only " + countOf(points.count(), "cell") + ".");
    }
    if (neighbours.recall < options.recall) {
        result->notes.push_back("The search found about " + percent(neighbours.recall) +
                                " of the nearest neighbours, and took other near cells for the rest. Fewer components "
                                "make them easier to find.");
    }
    return result;
}

}  // namespace

const Stage NeighbourGraph::stage{
    .name = "neighbours",
    .title = "Finding neighbours",
    .settings = {"/neighbours"},
    .needs = {&Components::stage},
    .wanted = [](const Study& study) { return study.plan().reaches("leiden"); },
    .cost = [](const Workload& size) { return 6e-5 * size.cells; },
    .run = linkNeighbours,
};

void NeighbourGraph::describe(const Study& /*study*/, Json& summary) const {
    summary["neighbours"] = {{"count", count}, {"exact", exact}, {"recall", recall}, {"edges", graph.edges.size() / 2}};
}

}  // namespace cellproof
