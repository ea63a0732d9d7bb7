#include "embed/repulsion.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "base/simd.hpp"

namespace cellproof {
namespace {

constexpr int pointsPerLeaf = 8;
constexpr int leavesPerGroup = 4;  // A group walks the tree once for all its points.
constexpr int groupsPerBlock = 4;

// The kernel is nearly flat within this squared distance, so a tiny clump counts as one mass even from inside.
constexpr float flatCore = 0.01f;

/// The tree is complete: node i has the children 2i and 2i + 1, and the leaves start at this number.
int leafCount(int points) {
    int leaves = leavesPerGroup;
    while (leaves * pointsPerLeaf < points) leaves *= 2;
    return leaves;
}

int startOfPart(int part, int parts, int points) {
    return static_cast<int>(static_cast<long long>(part) * points / parts);
}

struct Mass {
    float x = 0;
    float y = 0;
    float weight = 0;
};

struct Node {
    Mass centre;
    float left = INFINITY;
    float right = -INFINITY;
    float bottom = INFINITY;
    float top = -INFINITY;

    static Node at(const Mass& point) { return {point, point.x, point.x, point.y, point.y}; }

    void add(const Node& other) {
        if (other.centre.weight == 0) return;
        centre.weight += other.centre.weight;
        const float share = other.centre.weight / centre.weight;
        centre.x += share * (other.centre.x - centre.x);
        centre.y += share * (other.centre.y - centre.y);
        left = std::min(left, other.left);
        right = std::max(right, other.right);
        bottom = std::min(bottom, other.bottom);
        top = std::max(top, other.top);
    }

    float squaredDiagonal() const { return (right - left) * (right - left) + (top - bottom) * (top - bottom); }

    float squaredDistanceTo(const Mass& mass) const {
        const float dx = mass.x - std::clamp(mass.x, left, right);
        const float dy = mass.y - std::clamp(mass.y, bottom, top);
        return dx * dx + dy * dy;
    }
};

struct Tree {
    int leaves;
    std::vector<Mass> points;
    std::vector<int> leafStarts;
    std::vector<Node> nodes;

    Tree(std::span<const float> positions, std::span<const int> order)
        : leaves(leafCount(std::ssize(order))), leafStarts(leaves + 1), nodes(2 * leaves) {
        points.reserve(order.size());
        for (const int point : order) points.push_back({positions[2 * point], positions[2 * point + 1], 1});
        for (int leaf = 0; leaf < leaves; ++leaf) {
            leafStarts[leaf + 1] = startOfPart(leaf + 1, leaves, std::ssize(order));
            for (int i = leafStarts[leaf]; i < leafStarts[leaf + 1]; ++i) nodes[leaves + leaf].add(Node::at(points[i]));
        }
        for (int node = 2 * leaves - 1; node > 1; --node) nodes[node / 2].add(nodes[node]);
    }

    /// Adds the masses that stand for the points under `index`, as seen from anywhere in `group`.
    void gather(int index, const Node& group, float squaredAngle, std::vector<Mass>& masses) const {
        const Node& node = nodes[index];
        if (node.squaredDiagonal() < squaredAngle * (flatCore + group.squaredDistanceTo(node.centre))) {
            masses.push_back(node.centre);
        } else if (const int leaf = index - leaves; leaf >= 0) {
            for (int i = leafStarts[leaf]; i < leafStarts[leaf + 1]; ++i) masses.push_back(points[i]);
        } else {
            gather(2 * index, group, squaredAngle, masses);
            gather(2 * index + 1, group, squaredAngle, masses);
        }
    }
};

/// Writes the forces on up to four points, and returns their part of the kernel's sum.
double repel(std::span<const int> points, std::span<const float> positions, std::span<const Mass> masses,
             std::span<float> forces) {
    Float4 x{};
    Float4 y{};
    for (std::size_t lane = 0; lane < points.size(); ++lane) {
        x[lane] = positions[2 * points[lane]];
        y[lane] = positions[2 * points[lane] + 1];
    }
    Float4 forceX{};
    Float4 forceY{};
    Float4 sums = splat4(-1);  // Each point meets itself among the masses.
    for (const Mass& mass : masses) {
        const Float4 dx = x - mass.x;
        const Float4 dy = y - mass.y;
        const Float4 kernel = 1.f / (1.f + dx * dx + dy * dy);
        const Float4 weighted = kernel * mass.weight;
        sums += weighted;
        const Float4 push = weighted * kernel;
        forceX += push * dx;
        forceY += push * dy;
    }
    double sum = 0;
    for (std::size_t lane = 0; lane < points.size(); ++lane) {
        forces[2 * points[lane]] = forceX[lane];
        forces[2 * points[lane] + 1] = forceY[lane];
        sum += sums[lane];
    }
    return sum;
}

}  // namespace

std::vector<int> compactOrder(std::span<const float> positions) {
    struct Placed {
        float x;
        float y;
        int point;
    };
    const int count = static_cast<int>(positions.size() / 2);
    std::vector<Placed> placed(count);
    for (int point = 0; point < count; ++point) placed[point] = {positions[2 * point], positions[2 * point + 1], point};
    for (int parts = 1, leaves = leafCount(count); parts < leaves; parts *= 2) {
        for (int part = 0; part < parts; ++part) {
            const auto half = [&](int i) { return placed.begin() + startOfPart(2 * part + i, 2 * parts, count); };
            const std::span<Placed> members(half(0), half(2));
            if (members.empty()) continue;
            const auto extent = [&](float Placed::* axis) {
                const auto [least, most] = std::ranges::minmax(members, {}, axis);
                return most.*axis - least.*axis;
            };
            const auto longer = extent(&Placed::x) > extent(&Placed::y) ? &Placed::x : &Placed::y;
            std::ranges::nth_element(members, members.begin() + (half(1) - half(0)), {}, longer);
        }
    }
    std::vector<int> order(count);
    std::ranges::transform(placed, order.begin(), &Placed::point);
    return order;
}

Repulsion repulsion(std::span<const float> positions, std::span<const int> order, float angle, const Task& task) {
    const Tree tree(positions, order);
    const int groups = tree.leaves / leavesPerGroup;
    std::vector<float> forces(positions.size());
    std::vector<double> sums(groups);
    task.forEachBlock(groups, groupsPerBlock, [&](int begin, int end, int /*thread*/) {
        std::vector<Mass> masses;
        masses.reserve(1024);
        for (int group = begin; group < end; ++group) {
            masses.clear();
            tree.gather(1, tree.nodes[groups + group], angle * angle, masses);
            const int last = tree.leafStarts[(group + 1) * leavesPerGroup];
            for (int at = tree.leafStarts[group * leavesPerGroup]; at < last; at += simdWidth) {
                sums[group] += repel(order.subspan(at, std::min(simdWidth, last - at)), positions, masses, forces);
            }
        }
    });
    // Rounding can cancel the whole sum if a few points lie very far apart.
    return {std::move(forces), std::max(1e-6, std::accumulate(sums.begin(), sums.end(), 0.0))};
}

}  // namespace cellproof
