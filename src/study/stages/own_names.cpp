#include "study/stages/own_names.hpp"

#include <algorithm>
#include <array>

#include "base/sha256.hpp"
#include "study/cell_set.hpp"
#include "study/study.hpp"

namespace cellproof {
namespace {

/// The cells that each of the plan's names was given to. One without cells is known by its recommended cluster.
std::vector<std::vector<int>> cellsOfOwnNames(const Study& study) {
    const Partition& recommended = *study.partition("recommended");
    const std::string digest = groupsDigest(recommended);
    std::vector<std::vector<int>> all;
    for (const Json& given : study.plan().at("/names/own")) {
        std::vector<int>& cells = all.emplace_back();
        if (!given.at("cells").is_null()) {
            cells = decodeCells(study, given.at("cells")).value_or(cells);
        } else if (given.at("groups") == digest) {
            const int cluster = given.at("cluster");
            for (int cell = 0; cell < recommended.cells(); ++cell) {
                if (recommended.clusterOf[cell] == cluster) cells.push_back(cell);
            }
        }
    }
    return all;
}

/// A group joins the names that a quarter of its cells each bear, provided that most of its cells bear one of them.
std::vector<std::string> inheritedNames(const Study& study, const Partition& partition) {
    const Json& given = study.plan().at("/names/own");
    const std::vector<std::vector<int>> cellsOf = cellsOfOwnNames(study);
    std::vector<int> latest(partition.cells(), unassigned);
    for (int name = 0; name < std::ssize(cellsOf); ++name) {
        for (const int cell : cellsOf[name]) latest[cell] = name;
    }

    // By group: each name, in the order given, with the number of its cells that bear it.
    std::vector<std::vector<std::pair<std::string, int>>> bearers(partition.clusters());
    for (int name = 0; name < std::ssize(cellsOf); ++name) {
        const std::string text = given[name].at("name");
        for (const int cell : cellsOf[name]) {
            if (text.empty() || latest[cell] != name || partition.clusterOf[cell] == unassigned) continue;
            auto& borne = bearers[partition.clusterOf[cell]];
            auto entry = std::ranges::find(borne, text, &std::pair<std::string, int>::first);
            if (entry == borne.end()) entry = borne.emplace(entry, text, 0);
            ++entry->second;
        }
    }
    std::vector<std::string> names;
    for (int group = 0; group < partition.clusters(); ++group) {
        std::string joined;
        int covered = 0;
        for (const auto& [text, cells] : bearers[group]) {
            if (4 * cells < partition.sizes[group]) continue;
            joined += (joined.empty() ? "" : " + ") + text;
            covered += cells;
        }
        names.push_back(2 * covered > partition.sizes[group] ? joined : "");
    }
    return names;
}

}  // namespace

std::string groupsDigest(const Partition& partition) {
    return Sha256().addValues<int>(partition.clusterOf).hex().substr(0, 12);
}

bool namesFollowCells(const Study& study, const Partition& partition) {
    return std::ranges::any_of(std::array{study.partition("recommended"), study.partition("curated")},
                               [&](const Partition* other) { return other != nullptr && *other == partition; });
}

std::vector<std::string> ownNamesOf(const Study& study, const Partition& partition) {
    std::vector<std::string> own = namesFollowCells(study, partition) ? inheritedNames(study, partition)
                                                                      : std::vector<std::string>(partition.clusters());
    const std::string digest = groupsDigest(partition);
    for (const Json& given : study.plan().at("/names/own")) {
        const int cluster = given.at("cluster");
        if (given.at("groups") == digest && cluster < partition.clusters()) own[cluster] = given.at("name");
    }
    return own;
}

}  // namespace cellproof
