#include "cluster/kd_tree.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numeric>

#include "base/random.hpp"

namespace cellproof {
namespace {

constexpr int leafSize = 16;
constexpr float infinity = std::numeric_limits<float>::infinity();

std::vector<KdTree::Node> halvings(int count) {
    std::vector<KdTree::Node> nodes{{0, count}};
    for (int node = 0; node < nodes.size(); ++node) {
        const int begin = nodes[node].begin;
        const int end = nodes[node].end;
        if (end - begin <= leafSize) continue;
        nodes[node].left = static_cast<int>(nodes.size());
        nodes.push_back({begin, std::midpoint(begin, end)});
        nodes.push_back({std::midpoint(begin, end), end});
    }
    return nodes;
}

}  // namespace

KdTree::KdTree(const Points& points)
    : nodes_(halvings(points.count())),
      pointAt_(points.count()),
      lows_(static_cast<int>(nodes_.size()), points.dimensions()),
      highs_(lows_) {
    std::iota(pointAt_.begin(), pointAt_.end(), 0);
    for (int index = 0; index < nodes_.size(); ++index) {
        const Node& node = nodes_[index];
        float* low = lows_.row(index);
        float* high = highs_.row(index);
        int widest = 0;
        for (int axis = 0; axis < points.dimensions(); ++axis) {
            low[axis] = infinity;
            high[axis] = -infinity;
            for (int place = node.begin; place < node.end; ++place) {
                low[axis] = std::min(low[axis], points.row(pointAt_[place])[axis]);
                high[axis] = std::max(high[axis], points.row(pointAt_[place])[axis]);
            }
            if (high[axis] - low[axis] > high[widest] - low[widest]) widest = axis;
        }
        if (node.isLeaf() || points.dimensions() == 0) continue;
        const auto first = pointAt_.begin();
        std::nth_element(first + node.begin, first + nodes_[node.left].end, first + node.end,
                         [&](int a, int b) { return points.row(a)[widest] < points.row(b)[widest]; });
    }
    placed_ = points.select(pointAt_);
}

int KdTree::nearestPoint(const float* from) const {
    float least = infinity;
    int nearest = 0;
    search(
        from, [&](int, float distance) { return distance < least; },
        [&](int place, float distance) {
            if (distance >= least) return;
            least = distance;
            nearest = place;
        });
    return pointAt_[nearest];
}

std::vector<float> KdTree::reachOf(const Points& from, int k, const Task& task) const {
    std::vector<float> reaches(from.count());
    task.forEachBlock(from.count(), 128, [&](int begin, int end, int) {
        std::vector<float> heap;
        for (int point = begin; point < end; ++point) {
            heap.assign(std::min(k, count()), infinity);
            search(
                from.row(point), [&](int, float distance) { return distance < heap.front(); },
                [&](int, float distance) {
                    if (distance >= heap.front()) return;
                    std::ranges::pop_heap(heap);
                    heap.back() = distance;
                    std::ranges::push_heap(heap);
                });
            reaches[point] = heap.front();
        }
    });
    return reaches;
}

std::vector<int> nearestOf(const Points& targets, const Points& from, const Task& task) {
    const KdTree tree(targets);
    std::vector<int> nearest(from.count());
    task.forEachBlock(from.count(), 256, [&](int begin, int end, int) {
        for (int point = begin; point < end; ++point) nearest[point] = tree.nearestPoint(from.row(point));
    });
    return nearest;
}

std::vector<double> sampledRadii(const Points& points, int k, const Task& task) {
    const Points sample = points.select(Random(Seed{}).sample(points.count(), 1000));
    std::vector<double> radii;
    for (const double reach : KdTree(points).reachOf(sample, k, task)) radii.push_back(std::sqrt(reach));
    std::ranges::sort(radii);
    return radii;
}

}  // namespace cellproof
