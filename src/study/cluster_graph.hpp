#pragma once

#include <string>

#include "matrix/count_matrix.hpp"

namespace cellproof {

/// How the clusters of one partition touch. A feature fills it as it does those of study/outputs.hpp.
struct ClusterGraph {
    std::string partition;  // Empty if there is no graph.
    std::vector<int> sizes;
    CountMatrix edges, tree;  // Clusters by clusters, symmetric, with weights up to 1.
};

}  // namespace cellproof
