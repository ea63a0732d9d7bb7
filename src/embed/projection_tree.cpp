#include "embed/projection_tree.hpp"

#include <algorithm>
#include <utility>

namespace cellproof {
namespace {

using Projected = std::pair<float, int>;

void split(const Points& points, std::span<Projected> members, int leastLeaf, Random& random, ProjectionTree& tree,
           const Task& task) {
    const int count = static_cast<int>(members.size());
    if (count < 2 * leastLeaf) {
        for (const Projected& member : members) tree.order.push_back(member.second);
        tree.leafStarts.push_back(static_cast<int>(tree.order.size()));
        return;
    }
    task.report(static_cast<double>(tree.order.size()) / points.count());
    const int first = random.below(count);
    const float* from = points.row(members[first].second);
    const float* to = points.row(members[(first + 1 + random.below(count - 1)) % count].second);
    std::vector<float> direction(points.stride());
    for (int i = 0; i < points.stride(); ++i) direction[i] = to[i] - from[i];
    for (auto& [along, point] : members) along = dot(direction.data(), points.row(point), points.stride());
    std::nth_element(members.begin(), members.begin() + count / 2, members.end());
    split(points, members.first(count / 2), leastLeaf, random, tree, task);
    split(points, members.subspan(count / 2), leastLeaf, random, tree, task);
}

}  // namespace

ProjectionTree projectionTree(const Points& points, int leastLeaf, Seed seed, const Task& task) {
    std::vector<Projected> members(points.count());
    for (int point = 0; point < points.count(); ++point) members[point].second = point;
    Random random(seed);
    ProjectionTree tree;
    split(points, members, leastLeaf, random, tree, task);
    return tree;
}

}  // namespace cellproof
