#include "study/stages/sweep_tree.hpp"

#include "score/contingency.hpp"

namespace cellproof {
namespace {

Json flowsBetween(const Partition& before, const Partition& after) {
    const Contingency table = tabulate(before, after);
    Json flows = Json::array();
    for (int from = 0; from < before.clusters(); ++from) {
        for (int to = 0; to < after.clusters(); ++to) {
            if (table.at(from, to) > 0) flows.push_back({from, to, table.at(from, to)});
        }
    }
    return flows;
}

}  // namespace

std::string sweepTree(const std::vector<NamedPartition>& settings) {
    Json levels = Json::array();
    const Partition* before = nullptr;
    for (const NamedPartition& setting : settings) {
        levels.push_back({{"partition", setting.name},
                          {"sizes", setting.partition->sizes},
                          {"flows", before != nullptr ? flowsBetween(*before, *setting.partition) : Json::array()}});
        before = setting.partition;
    }
    return jsonText(levels);
}

}  // namespace cellproof
