#include "cluster/hdbscan.hpp"

#include <algorithm>
#include <cmath>
#include <vector>

#include "cluster/checks.hpp"
#include "cluster/spanning_tree.hpp"

namespace cellproof {
namespace {

/// A cluster of the condensed tree. Density is 1 / height.
struct Candidate {
    int parent = 0;
    double birthDensity = 0;
    double mass = 0;
};

struct CondensedTree {
    std::vector<Candidate> candidates{1};  // Parents come first, and the root is all points.
    std::vector<int> lastCandidateOf;      // For each point.
};

/// Goes down the dendrogram. A split counts only if both sides are large enough; otherwise points just fall out.
CondensedTree condense(const Dendrogram& dendrogram, int minSize) {
    const int count = static_cast<int>(dendrogram.size()) + 1;
    const auto sizeOf = [&](int node) { return node < count ? 1 : dendrogram[node - count].size; };
    CondensedTree tree;
    std::vector<int> candidateOf(2 * count - 1);
    for (int node = 2 * count - 2; node >= count; --node) {
        const Merge& merge = dendrogram[node - count];
        const int candidate = candidateOf[node];
        // Duplicates are denser than anything else, but their mass must stay finite.
        const double density = 1 / std::max(merge.height, 1e-30);
        const bool splits = std::min(sizeOf(merge.left), sizeOf(merge.right)) >= minSize && merge.height > 0;
        for (const int child : {merge.left, merge.right}) {
            candidateOf[child] = splits ? static_cast<int>(tree.candidates.size()) : candidate;
            if (splits) tree.candidates.push_back({candidate, density});
            if (merge.size >= minSize && (splits || sizeOf(child) < minSize)) {
                Candidate& source = tree.candidates[candidate];
                source.mass += (density - source.birthDensity) * sizeOf(child);
            }
        }
    }
    candidateOf.resize(count);
    tree.lastCandidateOf = std::move(candidateOf);
    return tree;
}

/// For each candidate, the selected one that contains it.
std::vector<int> selectByMass(const std::vector<Candidate>& candidates) {
    const int count = static_cast<int>(candidates.size());
    std::vector<double> massBelow(count);
    for (int i = count - 1; i > 0; --i) massBelow[candidates[i].parent] += std::max(candidates[i].mass, massBelow[i]);

    std::vector<int> selected(count, unassigned);
    for (int i = 1; i < count; ++i) {
        selected[i] = selected[candidates[i].parent];
        if (selected[i] == unassigned && candidates[i].mass >= massBelow[i]) selected[i] = i;
    }
    return selected;
}

}  // namespace

HdbscanOptions suggestHdbscan(const Points& points) {
    const int size = std::max(5, static_cast<int>(std::sqrt(points.count()) / 2) - 10);
    return {.minClusterSize = size, .minSamples = std::clamp(size / 2, 3, 25)};
}

Partition hdbscan(const Points& points, const HdbscanOptions& options, const Task& task) {
    requireFinite(points);
    requireAtLeast("The minimum cluster size", options.minClusterSize, 2);
    requireAtLeast("The number of neighbours", options.minSamples, 0);
    if (points.count() == 0) return {};

    const int k = std::min(options.minSamples, points.count()) + 1;
    CondensedTree tree = condense(dendrogramOf(reachabilityTree(points, k, task)), options.minClusterSize);
    const std::vector<int> selected = selectByMass(tree.candidates);
    for (int& candidate : tree.lastCandidateOf) candidate = selected[candidate];
    return numberBySize(tree.lastCandidateOf);
}

}  // namespace cellproof
