#pragma once

#include "base/partition.hpp"
#include "base/points.hpp"
#include "base/random.hpp"
#include "base/task.hpp"

namespace cellproof {

struct HarmonyOptions {
    double diversity = 2;  // θ, at most 5: how strongly a soft cluster prefers cells of the batches that it lacks.
    int rounds = 10;       // Of soft clustering and correction.
    Seed seed;
};

/// Harmony (Korsunsky et al. 2019): groups the points softly into clusters that mix the batches, and takes each
/// batch's offset within each cluster away. Every point needs a batch.
Points harmony(const Points& points, const Partition& batches, const HarmonyOptions& options, const Task& task);

/// The same from given centres of the soft clusters, of which only the directions count.
Points harmonyFrom(const Points& points, const Partition& batches, const Points& centres, const HarmonyOptions& options,
                   const Task& task);

}  // namespace cellproof
