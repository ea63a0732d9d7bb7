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

std::vector<std::string> inheritedNames(const Study& study, const Partition& partition) {
    const Json& given = study.plan().at("/names/own");
    const std::vector<std::vector<int>> cellsOf = cellsOfOwnNames(study);
    std::vector<int> latest(partition.cells(), unassigned);
    for (int name = 0; name < std::ssize(cellsOf); ++name) {
        for (const int cell : cellsOf[name]) latest[cell] = name;
    }

    std::vector<std::vector<std::string>> namesOf(partition.clusters());
    for (int name = 0; name < std::ssize(cellsOf); ++name) {
        std::vector<int> bearers(partition.clusters());
        int allBearers = 0;
        for (const int cell : cellsOf[name]) {
            if (latest[cell] != name || partition.clusterOf[cell] == unassigned) continue;
            ++bearers[partition.clusterOf[cell]];
            ++allBearers;
        }
        const std::string text = given[name].at("name");
        const bool replaced = 2 * allBearers <= std::ssize(cellsOf[name]);
        const auto home = std::ranges::max_element(bearers) - bearers.begin();
        for (int group = 0; group < partition.clusters(); ++group) {
            const bool inherits = 2 * bearers[group] > partition.sizes[group] || (group == home && !replaced);
            if (inherits && !text.empty() && std::ranges::count(namesOf[group], text) == 0) {
                namesOf[group].push_back(text);
            }
        }
    }

    std::vector<std::string> joined(partition.clusters());
    for (int group = 0; group < partition.clusters(); ++group) {
        for (const std::string& name : namesOf[group]) joined[group] += (joined[group].empty() ? "" : " + ") + name;
    }
    return joined;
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
