#pragma once

#include <vector>

#include "base/points.hpp"
#include "base/task.hpp"

namespace cellproof {

/// A k-d tree with a tight box around each node. It keeps the points in its own order, in which a point's number is
/// its place. Distances are squared, and those to a box round as those to its points do, so pruning is exact.
/// In dozens of dimensions a search visits much of the tree.
class KdTree {
public:
    struct Node {
        int begin = 0;
        int end = 0;
        int left = 0;  // Children come after their parent, and the right one follows the left.

        bool isLeaf() const { return left == 0; }
    };

    explicit KdTree(const Points& points);

    int count() const { return placed_.count(); }
    const std::vector<Node>& nodes() const { return nodes_; }
    const float* row(int place) const { return placed_.row(place); }
    int pointAt(int place) const { return pointAt_[place]; }

    float toPlace(const float* from, int place) const { return squaredDistance(from, row(place), placed_.stride()); }

    float toBox(const float* from, int node) const {
        return overBox(from, node, [](Float4 low, Float4 high) { return larger(larger(low, -high), Float4{}); });
    }

    float toFarCorner(const float* from, int node) const {
        return overBox(from, node, [](Float4 low, Float4 high) { return larger(-low, high); });
    }

    /// Goes down the nodes for which `enter(node, distance to its box)` holds, nearer child first, and calls
    /// `visit(place, distance)` in the leaves.
    template <typename Enter, typename Visit>
    void search(const float* from, const Enter& enter, const Visit& visit) const {
        if (enter(0, toBox(from, 0))) descend(nodes_[0], from, enter, visit);
    }

    /// The number that the nearest point had in the input.
    int nearestPoint(const float* from) const;

    /// For each row of `from`, the distance within which there are `k` points, or all if there are fewer.
    std::vector<float> reachOf(const Points& from, int k, const Task& task) const;

    /// The same for each place, whose own point counts as one.
    std::vector<float> reach(int k, const Task& task) const { return reachOf(placed_, k, task); }

private:
    static Float4 larger(Float4 a, Float4 b) { return a < b ? b : a; }

    template <typename Gap>
    float overBox(const float* from, int node, const Gap& gapOf) const {
        Float4 sum{};
        for (int i = 0; i < placed_.stride(); i += simdWidth) {
            const Float4 at = load4(from + i);
            const Float4 gap = gapOf(load4(lows_.row(node) + i) - at, load4(highs_.row(node) + i) - at);
            sum += gap * gap;
        }
        return sum4(sum);
    }

    template <typename Enter, typename Visit>
    void descend(const Node& node, const float* from, const Enter& enter, const Visit& visit) const {
        if (node.isLeaf()) {
            for (int place = node.begin; place < node.end; ++place) visit(place, toPlace(from, place));
            return;
        }
        const float distances[] = {toBox(from, node.left), toBox(from, node.left + 1)};
        const int nearer = distances[1] < distances[0] ? 1 : 0;
        for (const int side : {nearer, 1 - nearer}) {
            if (enter(node.left + side, distances[side])) descend(nodes_[node.left + side], from, enter, visit);
        }
    }

    std::vector<Node> nodes_;
    std::vector<int> pointAt_;
    Points placed_;
    Points lows_;
    Points highs_;
};

/// For each row of `from`, the nearest of `targets`, which must not be empty.
std::vector<int> nearestOf(const Points& targets, const Points& from, const Task& task);

/// The ascending distances, not squared, within which a fixed sample of the points has `k` points, itself included.
std::vector<double> sampledRadii(const Points& points, int k, const Task& task);

}  // namespace cellproof
