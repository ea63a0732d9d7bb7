#include "cluster/dbscan.hpp"

#include <algorithm>
#include <cmath>
#include <vector>

#include "cluster/checks.hpp"
#include "cluster/kd_tree.hpp"
#include "cluster/links.hpp"

namespace cellproof {
namespace {

/// Joins core points within the radius. It skips nodes that are joined already, so a wide radius costs no more.
class CoreGroups {
public:
    CoreGroups(const KdTree& tree, const std::vector<float>& reach, float limit)
        : tree_(tree), reach_(reach), limit_(limit), sets_(tree.count()), joinedTo_(tree.nodes().size(), mixed) {}

    bool isCore(int place) const { return reach_[place] <= limit_; }

    /// The place of the group's earliest point.
    int groupOf(int place) { return sets_.rootOf(place); }

    void joinAround(int place, int index = 0) {
        int& joined = joinedTo_[index];
        if (joined == coreless || (joined != mixed && groupOf(joined) == groupOf(place))) return;
        if (tree_.toBox(tree_.row(place), index) > limit_) return;

        const KdTree::Node& node = tree_.nodes()[index];
        if (!node.isLeaf()) {
            joinAround(place, node.left);
            joinAround(place, node.left + 1);
            joined = shared(joinedTo_[node.left], joinedTo_[node.left + 1]);
            return;
        }
        joined = coreless;
        for (int other = node.begin; other < node.end; ++other) {
            if (!isCore(other)) continue;
            if (tree_.toPlace(tree_.row(place), other) <= limit_) join(groupOf(place), groupOf(other));
            joined = shared(joined, other);
        }
    }

private:
    static constexpr int mixed = -1;
    static constexpr int coreless = -2;

    int shared(int a, int b) {
        if (a == coreless) return b;
        if (b == coreless) return a;
        return a != mixed && b != mixed && groupOf(a) == groupOf(b) ? a : mixed;
    }

    void join(int a, int b) {
        if (tree_.pointAt(a) < tree_.pointAt(b)) std::swap(a, b);
        sets_.attach(a, b);
    }

    const KdTree& tree_;
    const std::vector<float>& reach_;
    float limit_;
    DisjointSets sets_;
    std::vector<int> joinedTo_;  // For each node, a place whose group has all the node's core points.
};

/// The value that lies furthest below the line from the first to the last.
double kneeOf(const std::vector<double>& ascending) {
    const double slope = (ascending.back() - ascending.front()) / static_cast<double>(ascending.size());
    int knee = 0;
    for (int i = 1; i < ascending.size(); ++i) {
        if (slope * i - ascending[i] >= slope * knee - ascending[knee]) knee = i;
    }
    return ascending[std::max<std::size_t>(knee, ascending.size() / 2)];
}

}  // namespace

DbscanOptions suggestDbscan(const Points& points, const Task& task) {
    requireFinite(points);
    DbscanOptions options{.minPoints = std::max(3, static_cast<int>(std::sqrt(points.count()) / 6))};
    std::vector<double> radii = sampledRadii(points, options.minPoints, task);
    std::erase(radii, 0.0);
    if (!radii.empty()) options.radius = kneeOf(radii);
    return options;
}

Partition dbscan(const Points& points, const DbscanOptions& options, const Task& task) {
    requireFinite(points);
    requirePositive("The radius", options.radius);
    requireAtLeast("The minimum number of points", options.minPoints, 1);
    std::vector<int> coreGroup(points.count(), unassigned);
    if (points.count() < options.minPoints) return numberBySize(coreGroup);

    const KdTree tree(points);
    const auto limit = static_cast<float>(options.radius * options.radius);
    const std::vector<float> reach = tree.reach(options.minPoints, task.part(0, 0.5));
    CoreGroups cores(tree, reach, limit);
    for (int place = 0; place < tree.count(); ++place) {
        if (place % 256 == 0) task.report(0.5 + 0.4 * place / tree.count());
        if (cores.isCore(place)) cores.joinAround(place);
    }
    for (int place = 0; place < tree.count(); ++place) {
        if (cores.isCore(place)) coreGroup[place] = tree.pointAt(cores.groupOf(place));
    }

    std::vector<int> groupOf(points.count());
    task.part(0.9, 1).forEachBlock(tree.count(), 256, [&](int begin, int end, int) {
        for (int place = begin; place < end; ++place) {
            int& group = groupOf[tree.pointAt(place)];
            group = coreGroup[place];
            if (group != unassigned) continue;
            tree.search(
                tree.row(place), [&](int, float distance) { return distance <= limit; },
                [&](int other, float distance) {
                    if (distance > limit || coreGroup[other] == unassigned) return;
                    if (group == unassigned || coreGroup[other] < group) group = coreGroup[other];
                });
        }
    });
    return numberBySize(groupOf);
}

}  // namespace cellproof
