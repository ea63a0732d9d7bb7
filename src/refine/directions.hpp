#pragma once

#include "base/points.hpp"
#include "base/random.hpp"
#include "base/task.hpp"

namespace cellproof {

/// Centred points as unit vectors, after each axis on which near neighbours differ has been shrunk by how much they
/// do. Depth and noise vary between neighbours, and cell type does not. A point at the origin stays there.
///
/// The neighbours are those within a sample of at most `referenceCells`.
Points evenedDirections(const Points& points, Seed seed, const Task& task);

/// The rules for groups were chosen on sets of up to about this size, and treat a larger set like a sample of it.
inline constexpr int referenceCells = 4000;

}  // namespace cellproof
