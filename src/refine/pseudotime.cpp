#include "refine/pseudotime.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <map>

#include "base/select.hpp"
#include "refine/diffusion.hpp"

namespace cellproof {
namespace {

/// Ascending.
std::vector<int> largestConnectedPart(const Graph& graph, const auto& isOpen) {
    std::vector<bool> seen(graph.nodes());
    std::vector<int> largest;
    for (int start = 0; start < graph.nodes(); ++start) {
        if (seen[start] || !isOpen(start, start)) continue;
        seen[start] = true;
        std::vector<int> part{start};
        for (std::size_t next = 0; next < part.size(); ++next) {
            for (const Edge& edge : graph.edgesOf(part[next])) {
                if (seen[edge.to] || !isOpen(part[next], edge.to)) continue;
                seen[edge.to] = true;
                part.push_back(edge.to);
            }
        }
        if (part.size() > largest.size()) largest = std::move(part);
    }
    std::ranges::sort(largest);
    return largest;
}

double diffusionDistance(const Points& coordinates, int node, const auto* other) {
    double sum = 0;
    for (int i = 0; i < coordinates.dimensions(); ++i) {
        const double difference = coordinates.row(node)[i] - other[i];
        sum += difference * difference;
    }
    return std::sqrt(sum);
}

}  // namespace

DiffusionAlongTree::DiffusionAlongTree(const Graph& graph, const Partition& partition, const ClusterTree& tree,
                                       std::span<const Border> borders, const Task& task) {
    std::vector open(partition.clusters(), std::vector<bool>(partition.clusters()));
    for (const int cluster : tree.clusters) open[cluster][cluster] = true;
    for (const Border& border : borders) {
        const auto [first, second] = border.clusters;
        open[first][second] = open[second][first] =
            border.kind != Border::Kind::gap && tree.has(first) && tree.has(second);
    }
    const auto isOpen = [&](int from, int to) {
        const int first = partition.clusterOf[from], second = partition.clusterOf[to];
        return first != unassigned && second != unassigned && open[first][second];
    };
    cells_ = largestConnectedPart(graph, isOpen);
    clusterOfNode_ = selectFrom(partition.clusterOf, cells_);
    std::vector<int> nodeOfCell(graph.nodes());
    for (int node = 0; node < std::ssize(cells_); ++node) nodeOfCell[cells_[node]] = node;
    for (const int cell : cells_) {
        for (const Edge& edge : graph.edgesOf(cell)) {
            if (isOpen(cell, edge.to)) graph_.edges.push_back({nodeOfCell[edge.to], edge.weight});
        }
        graph_.starts.push_back(static_cast<int>(graph_.edges.size()));
    }
    coordinates_ = diffusionCoordinates(graph_, {}, task);
}

int DiffusionAlongTree::nodeOf(int cell) const {
    return static_cast<int>(std::ranges::lower_bound(cells_, cell) - cells_.begin());
}

std::vector<int> DiffusionAlongTree::cellsIn(int cluster) const {
    std::vector<int> members;
    for (std::size_t node = 0; node < cells_.size(); ++node) {
        if (clusterOfNode_[node] == cluster) members.push_back(cells_[node]);
    }
    return members;
}

std::vector<int> DiffusionAlongTree::whereHighest(std::vector<int> candidates, std::span<const float> values) const {
    std::vector<double> around(values.size());
    for (const int cell : candidates) {
        double sum = values[cell], weights = 1;
        for (const auto [to, weight] : graph_.edgesOf(nodeOf(cell))) {
            sum += weight * values[cells_[to]];
            weights += weight;
        }
        around[cell] = sum / weights;
    }
    std::ranges::stable_sort(candidates, std::greater(), [&](int cell) { return around[cell]; });
    candidates.resize((candidates.size() + 3) / 4);
    return candidates;
}

int DiffusionAlongTree::tipAmong(std::span<const int> candidates) const {
    std::map<int, int> sizes;
    for (const int cluster : clusterOfNode_) ++sizes[cluster];
    std::map<int, std::vector<double>> centres;
    for (int node = 0; node < coordinates_.count(); ++node) {
        std::vector<double>& centre =
            centres.try_emplace(clusterOfNode_[node], coordinates_.dimensions()).first->second;
        const double size = sizes[clusterOfNode_[node]];
        for (int i = 0; i < coordinates_.dimensions(); ++i) centre[i] += coordinates_.row(node)[i] / size;
    }
    return std::ranges::max(candidates, {}, [&](int cell) {
        const int node = nodeOf(cell);
        double nearest = std::numeric_limits<double>::infinity();
        for (const auto& [cluster, centre] : centres) {
            if (cluster != clusterOfNode_[node])
                nearest = std::min(nearest, diffusionDistance(coordinates_, node, centre.data()));
        }
        return nearest;
    });
}

std::vector<double> DiffusionAlongTree::pseudotimeFrom(int root) const {
    const float* start = coordinates_.row(nodeOf(root));
    std::vector<double> times(cells_.size());
    for (int node = 0; node < coordinates_.count(); ++node) times[node] = diffusionDistance(coordinates_, node, start);
    const double last = std::ranges::max(times);
    for (double& time : times) time = last > 0 ? time / last : 0;
    return times;
}

}  // namespace cellproof
