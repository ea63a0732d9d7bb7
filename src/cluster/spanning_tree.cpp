#include "cluster/spanning_tree.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "cluster/kd_tree.hpp"

namespace cellproof {
namespace {

constexpr float noEdge = std::numeric_limits<float>::infinity();
constexpr int none = -1;

/// A way out of a group, between places of the tree.
struct Exit {
    float length = noEdge;
    int from = none;
    int to = none;
};

class Forest {
public:
    Forest(const Points& points, int k, const Task& task)
        : tree_(points),
          reach_(tree_.reach(k, task)),
          sets_(points.count()),
          groupOf_(points.count()),
          nodeGroup_(tree_.nodes().size()),
          nodeReach_(tree_.nodes().size()) {
        for (int place = 0; place < tree_.count(); ++place) exits_.push_back({reach_[place], place});
        for (int index = 0; index < nodeReach_.size(); ++index) {
            const KdTree::Node& node = tree_.nodes()[index];
            nodeReach_[index] = *std::min_element(reach_.begin() + node.begin, reach_.begin() + node.end);
        }
    }

    /// Links every group along its shortest exit. Exits can form a circle only if they are equally long.
    void grow(std::vector<Link>& links, const Task& task) {
        labelGroups();
        for (const Exit& exit : shortestExits(task)) {
            if (exit.to == none || sets_.rootOf(exit.from) == sets_.rootOf(exit.to)) continue;
            sets_.attach(sets_.rootOf(exit.from), sets_.rootOf(exit.to));
            links.push_back({tree_.pointAt(exit.from), tree_.pointAt(exit.to), std::sqrt(exit.length)});
        }
    }

private:
    void labelGroups() {
        for (int place = 0; place < tree_.count(); ++place) groupOf_[place] = sets_.rootOf(place);
        for (int index = 0; index < nodeGroup_.size(); ++index) {
            const KdTree::Node& node = tree_.nodes()[index];
            const bool pure = std::all_of(groupOf_.begin() + node.begin, groupOf_.begin() + node.end,
                                          [&](int group) { return group == groupOf_[node.begin]; });
            nodeGroup_[index] = pure ? groupOf_[node.begin] : none;
        }
    }

    std::vector<Exit> shortestExits(const Task& task) {
        std::vector<Exit> shortest(tree_.count());
        const auto offer = [&](int begin, int end) {
            for (int place = begin; place < end; ++place) {
                Exit& exit = exits_[place];
                if (exit.to != none && groupOf_[exit.to] == groupOf_[place]) exit.to = none;
                if (exit.to != none && exit.length < shortest[groupOf_[place]].length) shortest[groupOf_[place]] = exit;
            }
        };
        offer(0, tree_.count());

        // Threads share their bounds only between waves, so that ties fall the same way on any number of them.
        constexpr int wave = 2048;
        for (int first = 0; first < tree_.count(); first += wave) {
            const int size = std::min(wave, tree_.count() - first);
            task.forEachBlock(size, 128, [&](int begin, int end, int) {
                float bound = noEdge;
                for (int place = first + begin; place < first + end; ++place) {
                    if (place == first + begin || groupOf_[place] != groupOf_[place - 1]) {
                        bound = shortest[groupOf_[place]].length;
                    }
                    if (exits_[place].length >= bound) continue;
                    exits_[place] = exitBelow(place, bound);
                    bound = exits_[place].length;
                }
            });
            offer(first, first + size);
        }
        return shortest;
    }

    Exit exitBelow(int place, float bound) const {
        Exit exit{bound, place};
        const int group = groupOf_[place];
        const float reach = reach_[place];
        tree_.search(
            tree_.row(place),
            [&](int node, float distance) {
                return nodeGroup_[node] != group && std::max(distance, std::max(reach, nodeReach_[node])) < exit.length;
            },
            [&](int other, float distance) {
                const float length = std::max(distance, std::max(reach, reach_[other]));
                if (length < exit.length && groupOf_[other] != group) exit = {length, place, other};
            });
        return exit;
    }

    KdTree tree_;
    std::vector<float> reach_;
    DisjointSets sets_;
    std::vector<int> groupOf_;
    std::vector<int> nodeGroup_;    // `none` if the node has points of several.
    std::vector<float> nodeReach_;  // The least in the node.
    std::vector<Exit> exits_;       // The shortest from each place, or a lower bound if `to` is `none`.
};

}  // namespace

std::vector<Link> reachabilityTree(const Points& points, int k, const Task& task) {
    std::vector<Link> links;
    if (points.count() < 2) return links;
    Forest forest(points, k, task.part(0, 0.3));
    while (links.size() + 1 < points.count()) {
        forest.grow(links, task.quiet());
        // Each round divides the number of groups.
        task.report(1 - 0.7 * std::log(points.count() - links.size()) / std::log(points.count()));
    }
    return links;
}

}  // namespace cellproof
