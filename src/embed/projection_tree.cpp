#include "embed/projection_tree.hpp"

#include <algorithm>
#include <utility>

namespace cellproof {
namespace {

using Projected = std::pair<int, int>;

void split(const RoundedPoints& points, std::span<Projected> members, int leastLeaf, Random& random,
           ProjectionTree& tree, const Task& task) {
    const int count = static_cast<int>(members.size());
    if (count < 2 * leastLeaf) {
        for (const Projected& member : members) tree.order.push_back(member.second);
        tree.leafStarts.push_back(static_cast<int>(tree.order.size()));
        return;
    }
    task.report(static_cast<double>(tree.order.size()) / points.count());
    const int first = random.below(count);
    const v128_t* from = points.row(members[first].second);
    const v128_t* to = points.row(members[(first + 1 + random.below(count - 1)) % count].second);
    for (auto& [along, point] : members) {
        v128_t sum{};
        for (int i = 0; i < points.registers(); ++i) {
            sum = wasm_i32x4_add(sum, wasm_i32x4_dot_i16x8(wasm_i16x8_sub(to[i], from[i]), points.row(point)[i]));
        }
        along = sum[0] + sum[1] + sum[2] + sum[3];
    }
    std::nth_element(members.begin(), members.begin() + count / 2, members.end());
    split(points, members.first(count / 2), leastLeaf, random, tree, task);
    split(points, members.subspan(count / 2), leastLeaf, random, tree, task);
}

}  // namespace

ProjectionTree projectionTree(const RoundedPoints& points, int leastLeaf, Seed seed, const Task& task) {
    std::vector<Projected> members(points.count());
    for (int point = 0; point < points.count(); ++point) members[point].second = point;
    Random random(seed);
    ProjectionTree tree;
    split(points, members, leastLeaf, random, tree, task);
    return tree;
}

}  // namespace cellproof
