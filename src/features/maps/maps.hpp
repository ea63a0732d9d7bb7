#pragma once

#include "embed/graph.hpp"
#include "embed/tsne.hpp"
#include "embed/umap.hpp"
#include "features/space/space.hpp"

namespace cellproof {

struct NeighbourSettings {
    static constexpr auto place = "/neighbours";
    Setting<int> count{15,
                       "Neighbours",
                       "The size of a cell's neighbourhood, itself included. Leiden and the UMAP both use it.",
                       {.min = 2, .max = 200}};
};

struct UmapSettings {
    static constexpr auto place = "/umap";
    Setting<double> minDist{0.5,
                            "UMAP minimum distance",
                            "Lower values draw tighter clumps. It changes the picture, never the clusters.",
                            {.min = 0, .max = 5}};
    Setting<double> spread{1,
                           "UMAP spread",
                           "The distance on the map over which neighbours stop counting as close.",
                           {.min = 0.1, .max = 5}};
    Setting<std::optional<int>> epochs{{},
                                       "UMAP epochs",
                                       "Rounds of improving the map. From the data: 500, or 200 above 10,000 cells.",
                                       {.min = 10, .max = 5000, .empty = "From the data"}};

    UmapOptions options(int cells, const Seeds& seeds) const;
    /// The whole layout at once.
    std::vector<float> layOut(const Graph& graph, const Points& points, const Seeds& seeds, const Task& task) const;
};

/// Each cell's nearest cells, as a weighted graph.
struct NeighbourGraph : StageResult {
    Graph graph;  // Of the sketch, if there is one.
    Placement placement;
    model::Neighbours search;

    Graph ofAllCells() const { return placement.extend(graph); }
};

NeighbourGraph linkNeighbours(const Points& points, const NeighbourSettings& settings, const Seeds& seeds,
                              const Task& task);

// Both maps are made a little at a time, so that they can be drawn while they converge.

struct UmapLayout : StageResult {
    Umap umap;               // Of the graph's cells.
    std::vector<float> map;  // Of all cells.
    int epochs = 0;
};

struct TsneLayout : StageResult, Tsne {
    std::vector<float> map;  // Of all cells, whereas `positions` are those of the sketch.
    TsneOptions options;
    std::shared_ptr<const Graph> affinities;  // Shared between the steps, and released by the last.
    std::optional<double> divergence;
};

void addTsne(Catalogue& catalogue);

}  // namespace cellproof
