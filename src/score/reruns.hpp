#pragma once

#include <vector>

#include "base/partition.hpp"
#include "base/task.hpp"

namespace cellproof {

/// One result of a clustering method.
struct Solution {
    Partition partition;
    double objective = 0;  // Inertia or modularity.
    int count = 0;         // The reruns that gave it.
};

struct Spread {
    double min = 0;
    double median = 0;
    double max = 0;
};

/// How far reruns from other random starts agree with each other and with the primary run.
struct Reruns {
    int count = 0;
    std::vector<Solution> solutions;  // The primary one, even if no rerun gave it, and then the commonest first.
    Spread between;                   // Of the ARIs of all pairs of reruns.
    Spread againstPrimary;
    std::vector<double> solutionAris;  // Of each solution with the primary.

    /// For each cell, the share of reruns that put it in the cluster that takes most of its primary cluster.
    std::vector<float> stays;

    /// For each primary cluster, the mean Jaccard index with the most similar cluster of a rerun (Hennig 2007).
    /// Unlike `stays`, it falls when clusters merge.
    std::vector<double> overlaps;
};

/// Needs at least two reruns, and every cell in a cluster.
Reruns compareReruns(Solution primary, std::vector<Solution> reruns, const Task& task = Task());

}  // namespace cellproof
