#include "features/groups/strays.hpp"

#include <map>

#include "base/lists.hpp"

namespace cellproof {

std::vector<int> straysOf(const Partition& before, std::span<const int> taken, std::span<const int> late,
                          bool wholeClusters) {
    std::vector<bool> isTaken(before.cells()), isLate(before.cells());
    std::vector<int> takenFrom(before.clusters()), earlier = before.sizes;
    for (const int cell : taken) {
        isTaken[cell] = true;
        if (before.clusterOf[cell] != unassigned) ++takenFrom[before.clusterOf[cell]];
    }
    for (const int cell : late) {
        isLate[cell] = true;
        if (before.clusterOf[cell] != unassigned) --earlier[before.clusterOf[cell]];
    }
    return placesWhere(before.cells(), [&](int cell) {
        const int cluster = before.clusterOf[cell];
        if (isTaken[cell] || cluster == unassigned || takenFrom[cluster] == 0) return false;
        // Late cells that form a cluster nearly alone are a population of their own.
        if (10 * earlier[cluster] < before.sizes[cluster]) return false;
        return isLate[cell] || (wholeClusters && 5 * takenFrom[cluster] > 4 * earlier[cluster]);
    });
}

void joinNeighbours(std::vector<int>& clusterOf, std::vector<int> strays, const Graph& graph) {
    std::vector<bool> waits(clusterOf.size());
    for (const int cell : strays) waits[cell] = true;
    // In rounds, so that the order of the cells does not matter, and strays among strays are reached.
    for (std::size_t before = 0; strays.size() != before;) {
        before = strays.size();
        std::vector<int> joined;
        for (const int cell : strays) {
            std::map<int, double> links;
            for (const auto [to, weight] : graph.edgesOf(cell)) {
                if (!waits[to] && clusterOf[to] != unassigned) links[clusterOf[to]] += weight;
            }
            if (links.empty()) continue;
            clusterOf[cell] = std::ranges::max_element(links, {}, [](const auto& link) { return link.second; })->first;
            joined.push_back(cell);
        }
        for (const int cell : joined) waits[cell] = false;
        std::erase_if(strays, [&](int cell) { return !waits[cell]; });
    }
}

}  // namespace cellproof
