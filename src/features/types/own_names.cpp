#include "base/sha256.hpp"
#include "features/types/types.hpp"
#include "study/cell_set.hpp"

namespace cellproof {
namespace {

/// The cells that each of the plan's names was given to. One without cells is known by its recommended cluster.
std::vector<std::vector<int>> cellsOfOwnNames(std::span<const OwnName> names, const Partition& recommended,
                                              const Loaded& loaded, const Cells& kept) {
    const std::string digest = groupsDigest(recommended);
    std::vector<std::vector<int>> all;
    for (const OwnName& given : names) {
        std::vector<int>& cells = all.emplace_back();
        if (given.cells()) cells = decodeCells(loaded, kept, *given.cells()).value_or(cells);
        for (int cell = 0; !given.cells() && given.groups() == digest && cell < recommended.cells(); ++cell) {
            if (recommended.clusterOf[cell] == given.cluster()) cells.push_back(cell);
        }
    }
    return all;
}

/// A group joins the names that a quarter of its cells each bear, provided that most of its cells bear one of them.
Texts inheritedNames(std::span<const OwnName> given, const std::vector<std::vector<int>>& cellsOf,
                     const Partition& partition) {
    std::vector<int> latest(partition.cells(), unassigned);
    for (int name = 0; name < std::ssize(cellsOf); ++name) {
        for (const int cell : cellsOf[name]) latest[cell] = name;
    }

    // By group: each name, in the order given, with the number of its cells that bear it.
    std::vector<std::vector<std::pair<std::string, int>>> bearers(partition.clusters());
    for (int name = 0; name < std::ssize(cellsOf); ++name) {
        const std::string& text = given[name].name();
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
    return Sha256().addValues<int>(partition.clusterOf.list()).hex().substr(0, 12);
}

bool namesFollowCells(const Partitions& all, const Partition& partition) {
    return *all.recommended()->partition == partition || *all.current()->partition == partition;
}

Texts OwnNames::of(const Partition& partition, const Partitions& all, const Loaded& loaded, const Cells& cells) const {
    Texts names(partition.clusters());
    if (namesFollowCells(all, partition))
        names = inheritedNames(own(), cellsOfOwnNames(own(), *all.recommended()->partition, loaded, cells), partition);
    const std::string digest = groupsDigest(partition);
    for (const OwnName& given : own()) {
        if (given.groups() == digest && given.cluster() < partition.clusters()) names[given.cluster()] = given.name();
    }
    return names;
}

}  // namespace cellproof
