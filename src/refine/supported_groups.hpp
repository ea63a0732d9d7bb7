#pragma once

#include <array>
#include <vector>

#include "base/partition.hpp"
#include "base/points.hpp"
#include "base/random.hpp"
#include "base/task.hpp"
#include "embed/graph.hpp"
#include "matrix/count_matrix.hpp"
#include "prep/features.hpp"

namespace cellproof {

/// The cells as the rule for supported groups sees them. docs/methods.md gives that rule.
struct GroupingSpace {
    std::vector<int> cells;  // Those that decide, ascending: no copy of another, and only the first if there are many.
    Points axes;
    Points directions;  // Of `cells`, as is the graph.
    Graph graph;
};

/// The cells are in random order, with any copies side by side.
GroupingSpace groupingSpace(const Points& components, Seed seed, const Task& task, int mostInGraph = 100'000);

/// Why two groups stay apart.
struct Split {
    std::array<int, 2> groups{};
    double strength = 0;
    double support = 0;
    std::array<std::vector<int>, 2> genes;  // The few that are most clearly higher in each.

    bool operator==(const Split&) const = default;
};

struct SupportedLevel {
    Partition partition;
    std::vector<Split> splits;  // Each group's weakest split, weakest first.

    bool operator==(const SupportedLevel&) const = default;
};

struct SupportedGroups {
    int pieces = 0;                      // Before any merging.
    std::vector<SupportedLevel> levels;  // Each is made of whole groups of the one before.

    bool operator==(const SupportedGroups&) const = default;
};

/// A split with less `GeneSums::support` is merged, whatever its strength.
inline constexpr double leastSupport = 0.55;

/// Cuts the cells into more pieces than there are types, once for each seed.
std::vector<Partition> overCluster(const Points& components, const GroupingSpace& space, std::span<const Seed> seeds,
                                   const Task& task);

/// A piece's cell type as a path from the root of a tree. It can be short or empty.
using Lineage = std::vector<int>;

/// Whether neither is the start of the other.
bool lineagesPart(const Lineage& first, const Lineage& second);

/// What else can hold a split, besides the genes.
struct FurtherEvidence {
    std::vector<Lineage> lineages;  // Of the pieces, if known. Only the last level merges groups whose lineages part.
    const Points* space = nullptr;  // Its last `antibodyAxes` can each support a split alone.
    int antibodyAxes = 0;
};

/// Merges the pieces, weakest split first, until every split has support and a level's strength. `strengths` ascend.
/// `chosen` has only the genes of `features`.
SupportedGroups mergeUnsupported(const Partition& pieces, const GroupingSpace& space, const CountMatrix& chosen,
                                 const Features& features, std::span<const double> strengths, const Task& task,
                                 FurtherEvidence further = {});

}  // namespace cellproof
