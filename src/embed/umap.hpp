#pragma once

#include <vector>

#include "base/points.hpp"
#include "base/random.hpp"
#include "base/task.hpp"
#include "embed/graph.hpp"

namespace cellproof {

struct UmapOptions {
    double minDistance = 0.5;  // At most `spread`.
    double spread = 1;
    int epochs = 500;
    Seed seed;
};

/// All that a UMAP needs to go on. Its end does not depend on where it paused.
struct Umap {
    std::vector<float> positions;  // x and y of each node, interleaved.
    int epochsDone = 0;

    bool operator==(const Umap&) const = default;
};

/// Two points at distance d on the map count as 1 / (1 + a d^2b) alike.
struct UmapCurve {
    double a = 1;
    double b = 1;
};

/// The least-squares fit to a curve that is 1 up to `minDistance` and then decays over `spread`.
UmapCurve umapCurve(double minDistance, double spread);

/// The first two components, averaged along the graph so that each group starts in one piece.
Umap startUmap(const Graph& graph, const Points& components, Seed seed, const Task& task);

/// Runs up to `epochs` more epochs of UMAP (McInnes, Healy and Melville 2018) on weights of at most 1. Each node moves
/// against the others' positions of the epoch before, so that no thread sees another's work.
Umap continueUmap(const Graph& graph, Umap umap, int epochs, const UmapOptions& options, const Task& task);

}  // namespace cellproof
