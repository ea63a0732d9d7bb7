#pragma once

#include <array>
#include <vector>

#include "base/partition.hpp"
#include "base/points.hpp"
#include "base/task.hpp"
#include "embed/graph.hpp"

namespace cellproof {

/// What lies between two neighbouring clusters. docs/methods.md gives the rule.
struct Border {
    enum class Kind {
        gap,
        thin,  // A few cells lie between. A quick transition looks like that, and so do doublets.
        gradient,
    };

    std::array<int, 2> clusters{};  // Ascending.
    Kind kind = Kind::gap;
    double links = 0;  // The weight of the graph's edges across it.
    /// Along the line between the centres, the cells' density where they thin out most, as a share of the lower of the
    /// peaks on either side. It is 1 if they do not thin out.
    double density = 0;

    int across(int cluster) const { return clusters[0] == cluster ? clusters[1] : clusters[0]; }
    bool operator==(const Border&) const = default;
};

/// The borders of each cluster with its nearest, and with all that it has 1% of its links to, by ascending clusters.
std::vector<Border> findBorders(const Points& points, const Graph& graph, const Partition& partition, const Task& task);

}  // namespace cellproof
