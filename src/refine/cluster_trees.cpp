#include "refine/cluster_trees.hpp"

#include <algorithm>
#include <iterator>

namespace cellproof {
namespace {

bool isTinyBeside(int size, int other) {
    constexpr int times = 5;
    return size * times < other;
}

bool touchDirectly(std::span<const Border> borders, int first, int second) {
    const std::array pair{std::min(first, second), std::max(first, second)};
    return std::ranges::any_of(
        borders, [&](const Border& border) { return border.clusters == pair && border.kind != Border::Kind::gap; });
}

void graft(ClusterTree& tree, const ClusterTree& other, const Border& border) {
    tree.clusters.insert(tree.clusters.end(), other.clusters.begin(), other.clusters.end());
    std::ranges::sort(tree.clusters);
    tree.edges.insert(tree.edges.end(), other.edges.begin(), other.edges.end());
    tree.edges.push_back(border);
}

void judgeTree(ClusterTree& tree, std::span<const Border> gradients, std::span<const int> sizes,
               const std::vector<bool>& doubtful) {
    constexpr int fewestInTrunk = 3;  // Any two clusters lie on a line.
    constexpr double leastShareOfLinks = 2.0 / 3;
    std::ranges::copy_if(tree.clusters, std::back_inserter(tree.trunk), [&](int cluster) {
        const std::vector<int> next = tree.neighboursOf(cluster);
        return !doubtful[cluster] && (next.size() != 1 || !isTinyBeside(sizes[cluster], sizes[next[0]]));
    });
    const auto linksOf = [&](std::span<const Border> borders) {
        double sum = 0;
        for (const Border& border : borders)
            sum += tree.has(border.clusters[0]) && tree.has(border.clusters[1]) ? border.links : 0;
        return sum;
    };
    tree.isContinuum =
        tree.trunk.size() >= fewestInTrunk && linksOf(tree.edges) >= leastShareOfLinks * linksOf(gradients);
}

int cellsBeyond(const ClusterTree& tree, int from, int cluster, std::span<const int> sizes) {
    int cells = sizes[cluster];
    for (const int next : tree.neighboursOf(cluster))
        cells += next == from ? 0 : cellsBeyond(tree, cluster, next, sizes);
    return cells;
}

}  // namespace

bool ClusterTree::has(int cluster) const {
    return std::ranges::binary_search(clusters, cluster);
}

std::vector<int> ClusterTree::neighboursOf(int cluster) const {
    std::vector<int> neighbours;
    for (const Border& edge : edges) {
        if (std::ranges::count(edge.clusters, cluster) > 0) neighbours.push_back(edge.across(cluster));
    }
    return neighbours;
}

std::vector<ClusterTree> joinClusters(std::span<const Border> borders, std::span<const int> sizes,
                                      const std::vector<bool>& doubtful) {
    std::vector<Border> gradients;
    std::ranges::copy_if(borders, std::back_inserter(gradients),
                         [](const Border& border) { return border.kind == Border::Kind::gradient; });
    std::ranges::stable_sort(gradients, std::greater(), &Border::links);

    std::vector<ClusterTree> trees;
    for (int cluster = 0; cluster < std::ssize(sizes); ++cluster) trees.push_back({.clusters = {cluster}});
    const auto treeOf = [&](int cluster) {
        return std::ranges::find_if(trees, [&](const ClusterTree& tree) { return tree.has(cluster); });
    };
    for (const Border& border : gradients) {
        const auto cannotBridge = [&](int cluster) {
            return std::ranges::any_of(treeOf(cluster)->neighboursOf(cluster), [&](int behind) {
                const int ahead = border.across(cluster);
                return (doubtful[cluster] || isTinyBeside(sizes[cluster], std::min(sizes[behind], sizes[ahead]))) &&
                       !touchDirectly(borders, behind, ahead);
            });
        };
        const auto [first, second] = std::minmax({treeOf(border.clusters[0]), treeOf(border.clusters[1])});
        if (first == second || std::ranges::any_of(border.clusters, cannotBridge)) continue;
        graft(*first, *second, border);
        trees.erase(second);
    }
    for (ClusterTree& tree : trees) judgeTree(tree, gradients, sizes, doubtful);
    return trees;
}

std::optional<ClusterTree> treeFromRoot(int root, std::span<const ClusterTree> trees, std::span<const Border> borders) {
    const ClusterTree& own = *std::ranges::find_if(trees, [&](const ClusterTree& tree) { return tree.has(root); });
    if (own.isContinuum) return own;
    std::optional<ClusterTree> joined;
    for (const Border& border : borders) {
        const auto isInTrunkOf = [&](const ClusterTree& tree) {
            return std::ranges::find_first_of(border.clusters, tree.trunk) != border.clusters.end();
        };
        if (border.kind == Border::Kind::gap || !isInTrunkOf(own)) continue;
        for (const ClusterTree& other : trees) {
            if (!other.isContinuum || !isInTrunkOf(other) || (joined && joined->edges.back().links >= border.links))
                continue;
            joined = other;
            graft(*joined, own, border);
        }
    }
    return joined || own.edges.empty() ? joined : own;
}

std::vector<std::vector<int>> branchesOf(const ClusterTree& tree, int root, std::span<const int> sizes) {
    std::vector<std::vector<int>> branches{{root}};
    for (std::size_t branch = 0; branch < branches.size(); ++branch) {
        while (true) {
            const int last = branches[branch].back();
            std::vector<int> ways = tree.neighboursOf(last);
            if (branches[branch].size() > 1) std::erase(ways, branches[branch].end()[-2]);
            if (ways.empty()) break;
            std::ranges::stable_sort(ways, std::greater(),
                                     [&](int way) { return cellsBeyond(tree, last, way, sizes); });
            branches[branch].push_back(ways[0]);
            for (const int way : std::span(ways).subspan(1)) branches.push_back({last, way});
        }
    }
    return branches;
}

}  // namespace cellproof
