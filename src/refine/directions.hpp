#pragma once

#include "base/points.hpp"
#include "base/random.hpp"
#include "base/task.hpp"

namespace cellproof {

/// A square matrix that shrinks each axis on which near neighbours differ by how much they do. Depth and noise vary
/// between neighbours, and cell type does not. The points are centred, and at most `referenceCells` of them are used.
Points eveningAxes(const Points& points, Seed seed, const Task& task);

/// The points from `begin` to `end` on those axes, as unit vectors. A point at the origin stays there.
Points evenedDirections(const Points& points, int begin, int end, const Points& axes, const Task& task);

/// The rules for groups were chosen on sets of up to about this size, and treat a larger set like a sample of it.
inline constexpr int referenceCells = 4000;

}  // namespace cellproof
