#pragma once

#include <vector>

#include "base/points.hpp"
#include "base/random.hpp"
#include "base/task.hpp"
#include "cluster/grid.hpp"
#include "cluster/hartigan.hpp"
#include "cluster/kmeans.hpp"

namespace cellproof {

/// Points condensed into small groups. The inertia of any clustering of whole pieces is that of their means, weighted
/// by size, plus `inertia`. So a start on the pieces costs the same however many points there are.
using Pieces = Clusters;

/// At most `count` pieces, none empty; `grid` is that of `points`.
Pieces condense(const Points& points, const Grid& grid, int count, Seed seed);

struct Proposal {
    Points centres;
    double inertia = 0;  // Of the points, if each stays with its piece.
};

/// Clusters the pieces, of which there are more than k, from each start of `run`, and then tries half as many jumps of
/// a centre of the best. Returns the `most` tightest different results, the tightest first. `task` can only stop it.
std::vector<Proposal> proposeCentres(const Pieces& pieces, const KMeansOptions& run, int most, const Task& task);

}  // namespace cellproof
