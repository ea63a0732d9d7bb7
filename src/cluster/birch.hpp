#pragma once

#include "base/partition.hpp"
#include "base/points.hpp"
#include "base/task.hpp"

namespace cellproof {

struct BirchOptions {
    int clusters = 10;
    double threshold = 0.5;  // The largest root-mean-square radius of a subcluster.
    int branching = 50;      // The most entries in a node of the tree.
};

/// A threshold that gives some dozens of subclusters for each cluster.
BirchOptions suggestBirch(const Points& points, int clusters, const Task& task);

/// BIRCH (Zhang, Ramakrishnan and Livny 1996), with Ward's linkage of the subclusters. Gives fewer clusters if there
/// are too few subclusters, and throws InputError if there are more than `mostLinkedPoints`.
Partition birch(const Points& points, const BirchOptions& options, const Task& task);

}  // namespace cellproof
