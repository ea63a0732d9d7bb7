#pragma once

#include "base/points.hpp"
#include "base/random.hpp"
#include "base/task.hpp"

namespace cellproof {

/// A point at the origin stays there.
void scaleToUnitLength(Points& points);

/// A square matrix that shrinks each axis on which near neighbours differ by how much they do. Depth and noise vary
/// between neighbours, and cell type does not. The points are centred, and at most `referenceCells` of them are used.
Points eveningAxes(const Points& points, Seed seed, const Task& task);

/// The chosen points on those axes, as unit vectors.
Points evenedDirections(const Points& points, std::span<const int> chosen, const Points& axes, const Task& task);

/// The rules for groups were chosen on sets of up to about this size, and treat a larger set like a sample of it.
inline constexpr int referenceCells = 4000;

}  // namespace cellproof
