#pragma once

#include "cluster/dendrogram.hpp"

namespace cellproof {

struct AgglomerativeOptions {
    int clusters = 10;
    Linkage linkage = Linkage::ward;
    Distance distance = Distance::euclidean;
    int minSize = 3;  // Points in smaller clusters are unassigned.
};

AgglomerativeOptions suggestAgglomerative(const Points& points, int clusters);

/// Links the points and cuts the dendrogram. Throws InputError for more than `mostLinkedPoints` points.
Partition agglomerative(const Points& points, const AgglomerativeOptions& options, const Task& task);

}  // namespace cellproof
