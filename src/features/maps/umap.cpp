#include "embed/edge_list.hpp"
#include "embed/fuzzy_graph.hpp"
#include "embed/neighbours.hpp"
#include "features/maps/maps.hpp"

namespace cellproof {
namespace {

// A fraction of a second's work, in cells × epochs.
constexpr int workInStep = 500'000;

UmapLayout improveLayout(const UmapSettings& settings, const Seeds& seeds, const Space& space,
                         const NeighbourGraph& neighbours, const UmapLayout* earlier, const Task& task) {
    const Graph& graph = neighbours.graph;
    const UmapOptions options = settings.options(graph.nodes(), seeds);
    Umap start =
        earlier ? earlier->umap : startUmap(graph, neighbours.placement.onSketch(space.points), options.seed, task);
    const int from = start.epochsDone;
    const int to = std::min(options.epochs, from + std::clamp(workInStep / graph.nodes(), 1, options.epochs / 2));

    UmapLayout layout;
    layout.epochs = options.epochs;
    layout.share = static_cast<double>(to) / options.epochs;
    const Task step = task.part(static_cast<double>(from) / options.epochs, layout.share);
    layout.umap = continueUmap(graph, std::move(start), to - from, options, step);
    layout.map = neighbours.placement.extendMap(layout.umap.positions, task.quiet());
    if (settings.minDist() > options.spread) {
        layout.notes.push_back("The UMAP's minimum distance is " + decimal(options.spread, 2) + " instead of " +
                               decimal(settings.minDist(), 2) + ", because it cannot exceed the spread.");
    }
    return layout;
}

constexpr auto transferNeighbours = [](auto fields, auto& neighbours) {
    fields.value("search", neighbours.search);
    EdgeList edges = listEdges(neighbours.graph);
    fields.numbers("lower", edges.lower, anySize);
    fields.numbers("higher", edges.higher, anySize);
    fields.numbers("weights", edges.weights, anySize);
    fields.whenRead(neighbours, [&](NeighbourGraph& read) {
        read.placement = placementOf(fields.study.template find<Placed>());
        const std::size_t nodes = read.placement.onSketch(allPlaces(fields.cells())).size();
        std::optional<Graph> graph = graphOfEdges(edges, static_cast<int>(nodes));
        fields.require("weights", graph.has_value());
        read.graph = std::move(graph).value_or(Graph());
    });
};

void describeUmap(model::Summary& summary, const UmapLayout& layout) {
    summary.umap = model::Umap{layout.epochs, layout.umap.epochsDone};
    summary.maps.push_back({"map/umap", "UMAP", "on a UMAP: gaps and island sizes measure nothing", layout.share});
}

void sayUmap(MethodsText& text, const UmapSettings& settings, const Seeds& seeds, const Cells& cells,
             const UmapLayout& layout) {
    const UmapOptions used = settings.options(cells.count(), seeds);
    text.say(
        "Cells were drawn with UMAP (minimum distance " + settingText(used.minDistance) + ", spread " +
        settingText(used.spread) + ", " + std::to_string(layout.umap.epochsDone) + " epochs; " +
        text.cite("McInnes et al. 2018",
                  "UMAP: uniform manifold approximation and projection for dimension reduction. arXiv:1802.03426.") +
        ")");
}

void scriptNeighbours(Script& script, const NeighbourGraph& neighbours) {
    script.add("\nsc.pp.neighbors(data, n_neighbors=$, use_rep=\"X_pca\", metric=\"euclidean\", random_state=SEED)",
               {neighbours.search.count});
}

void scriptUmap(Script& script, const UmapSettings& settings, const Seeds& seeds, const Cells& cells,
                const UmapLayout& /*ran*/) {
    const UmapOptions used = settings.options(cells.count(), seeds);
    script.add("sc.tl.umap(data, min_dist=$, spread=$, maxiter=$, random_state=SEED)",
               {used.minDistance, used.spread, used.epochs});
}

}  // namespace

NeighbourGraph linkNeighbours(const Points& points, const NeighbourSettings& settings, const Seeds& seeds,
                              const Task& task) {
    const int wanted = settings.count();
    const NeighbourOptions options{.k = wanted - 1, .seed = seeds.of("neighbours")};
    const Neighbours neighbours = nearestNeighbours(points, options, task.part(0, 0.93));
    NeighbourGraph result;
    result.graph = fuzzyGraph(neighbours, task.part(0.93, 1));
    result.search = {neighbours.k + 1, neighbours.exact, neighbours.recall,
                     static_cast<int>(result.graph.edges.size() / 2)};
    if (result.search.count < wanted) {
        result.notes.push_back("Used " + countOf(result.search.count, "neighbour") + " instead of " +
                               withCommas(wanted) + ", because there are only " + countOf(points.count(), "cell") +
                               ".");
    }
    if (neighbours.recall < options.recall) {
        result.notes.push_back("The search found about " + percent(neighbours.recall) +
                               " of the nearest neighbours, and took other near cells for the rest. Fewer components "
                               "make them easier to find.");
    }
    return result;
}

UmapOptions UmapSettings::options(int cells, const Seeds& seeds) const {
    return {.minDistance = std::min(minDist(), spread()),
            .spread = spread(),
            .epochs = epochs().value_or(cells > 10'000 ? 200 : 500),
            .seed = seeds.of("umap")};
}

std::vector<float> UmapSettings::layOut(const Graph& graph, const Points& points, const Seeds& seeds,
                                        const Task& task) const {
    const UmapOptions used = options(graph.nodes(), seeds);
    return continueUmap(graph, startUmap(graph, points, used.seed, task.quiet()), used.epochs, used, task).positions;
}

void addMaps(Catalogue& catalogue) {
    catalogue.settings<NeighbourSettings>(120);
    catalogue.settings<UmapSettings>(130);
    catalogue
        .stage(
            {.place = 210,
             .name = "neighbours",
             .title = "Finding neighbours",
             .wanted = reachesLeiden,
             .cost = [](const Workload& size) { return 5e-5 * sketchedCells(size); },
             .memory = [](const Workload& size) { return 900 * sketchedCells(size); }},
            +[](const NeighbourSettings& settings, const Seeds& seeds, const Space& space, const Placed* placed,
                const Task& task) {
                const Placement placement = placementOf(placed);
                NeighbourGraph linked = linkNeighbours(placement.onSketch(space.points), settings, seeds, task);
                linked.placement = placement;
                return linked;
            })
        .saved(transferNeighbours);
    catalogue
        .stage({.place = 220,
                .name = "umap",
                .title = "Drawing the UMAP",
                .wanted = reachesEnd,
                .cost = [](const Workload& size) { return (size.cells > 10'000 ? 4e-5 : 1e-4) * sketchedCells(size); }},
               improveLayout)
        .saved([](auto fields, auto& layout) {
            fields.numbers("positions", layout.map, 2 * fields.cells());
            fields.value("epochs", layout.epochs);
            fields.whenRead(layout, [](UmapLayout& read) { read.umap.epochsDone = read.epochs; });
        });
    catalogue.query("map/umap", [](const UmapLayout& layout) { return layout.map; });
    catalogue.part(
        210, [](model::Summary& summary, const NeighbourGraph& neighbours) { summary.neighbours = neighbours.search; });
    catalogue.part(220, describeUmap);
    catalogue.part(600, [](Tables& tables, const UmapLayout& layout) {
        for (const int axis : {0, 1}) {
            tables.placements.push_back({"umap_" + std::to_string(axis + 1),
                                         [&layout, axis](int cell) { return layout.map[2 * cell + axis]; }});
        }
    });
    catalogue.part(150, sayUmap);
    catalogue.part(150, scriptNeighbours);
    catalogue.part(152, scriptUmap);
    addTsne(catalogue);
}

}  // namespace cellproof
