#pragma once

#include <numeric>
#include <vector>

#include "cluster/dendrogram.hpp"

namespace cellproof {

class DisjointSets {
public:
    explicit DisjointSets(int count) : parent_(count) { std::iota(parent_.begin(), parent_.end(), 0); }

    int rootOf(int member) {
        while (parent_[member] != member) member = parent_[member] = parent_[parent_[member]];
        return member;
    }

    void attach(int root, int newRoot) { parent_[root] = newRoot; }

private:
    std::vector<int> parent_;
};

/// Joins the groups of two points.
struct Link {
    int from = 0;
    int to = 0;
    double height = 0;
};

/// The links must form a spanning tree. Those of equal height keep their order.
Dendrogram dendrogramOf(std::vector<Link> links);

}  // namespace cellproof
