#include "features/groups/groups.hpp"
#include "features/selections/selections.hpp"
#include "study/cell_set.hpp"

namespace cellproof {
namespace {

/// While an edit is being applied, the recommended groups must not stand in for the edited ones.
std::string partitionInHand(const Study& study) {
    return study.settings<GroupEdits>().edits().empty() ? "recommended" : "curated";
}

const Partition& partitionToEdit(const Study& study, const std::string& name) {
    const Partition* partition = study.partitions().find(name);
    if (partition == nullptr) throw InputError("The clusters “" + name + "” are not there yet. Run the study first.");
    return *partition;
}

int checkedGroup(const Json& group, const Partition& partition) {
    if (!group.is_number_integer() || group < 0 || group >= partition.clusters()) {
        throw InputError("There is no cluster " + jsonText(group) + ". Clusters go from 0 to " +
                         withCommas(partition.clusters() - 1) + ".");
    }
    return group;
}

std::vector<int> cellsOfGroups(const Partition& partition, const std::set<int>& groups) {
    return placesWhere(partition.cells(), [&](int cell) { return groups.contains(partition.clusterOf[cell]); });
}

/// Says what the groups are called, because their numbers change with every edit.
std::string groupsInWords(const Study& study, const std::set<int>& groups) {
    const Names* named = study.find<Names>();
    const auto names = named ? named->shown(partitionInHand(study)) : std::vector<std::string>();
    std::vector<std::string> words;
    for (const int group : groups) {
        const bool unnamed = names.empty() || names[group] == unresolvedName;
        const std::string word = unnamed ? "cluster " + std::to_string(group) : names[group];
        if (std::ranges::count(words, word) == 0) words.push_back(word);
    }
    return listOf(words, 4);
}

void renameGroup(Study& study, const Json& command) {
    const std::string name = command.value("partition", partitionInHand(study));
    const Partition& partition = partitionToEdit(study, name);
    const int group = checkedGroup(command.value("group", Json()), partition);
    const std::string digest = groupsDigest(partition);
    std::string text = command.value("name", "");
    text.erase(text.find_last_not_of(' ') + 1).erase(0, text.find_first_not_of(' '));

    Json own = Json::array();
    for (const Json& given : study.plan().at("/names/own")) {
        if (given.at("groups") != digest || given.at("cluster") != group) own.push_back(given);
    }
    // An empty name is kept where names follow cells, because it takes back one that the group inherited.
    const bool follows = namesFollowCells(study.partitions(), partition);
    if (follows || !text.empty()) {
        const Json cells =
            follows ? Json(encodeCells(study.get<Loaded>(), study.get<Cells>(), cellsOfGroups(partition, {group})))
                    : Json();
        own.push_back({{"groups", digest}, {"cluster", group}, {"name", text}, {"cells", cells}});
    }
    study.setPlan(study.plan().with("/names/own", own));
}

void requireSplit(const Partition& partition, const std::vector<int>& cells) {
    if (cells.empty()) throw InputError("The selection has none of these cells, so there is nothing to split off.");
    const int group = partition.clusterOf[cells.front()];
    if (cellsOfGroups(partition, {group}) == cells) {
        throw InputError("These cells are the whole of cluster " + std::to_string(group) +
                         ", so there is nothing to split off.");
    }
}

std::string cellsSetAside(const Study& study) {
    const auto& loaded = study.get<Loaded>();
    const std::vector<int>& kept = study.get<Cells>().places;
    return encodeLoadedCells(
        loaded, placesWhere(loaded.origin.size(), [&](int place) { return !std::ranges::binary_search(kept, place); }));
}

}  // namespace

void editGroups(Study& study, const Json& command, const Task& /*task*/) {
    const std::string kind = command.value("edit", "");
    if (kind == "rename") return renameGroup(study, command);
    const bool removes = kind == "remove" || kind == "keep";
    if (kind != "merge" && kind != "split" && kind != "recluster" && !removes) {
        throw InputError("There is no edit “" + kind +
                         "”. The edits are merge, split, recluster, remove, keep and rename.");
    }
    const Partition& partition = partitionToEdit(study, partitionInHand(study));
    std::set<int> groups;
    for (const Json& group : command.value("groups", Json::array())) groups.insert(checkedGroup(group, partition));
    const bool selected = command.contains("selection");
    if (kind == "merge" && (groups.size() < 2 || selected)) throw InputError("Choose two clusters or more to merge.");
    if (kind == "split" && !selected) throw InputError("Choose the selection to split off.");

    std::vector<int> cells = cellsOfGroups(partition, groups);
    std::string description = groupsInWords(study, groups);
    if (selected) {
        const std::string selection = command.at("selection");
        cells = study.settings<Selections>().named(selection).keptCells(study);
        if (!groups.empty())
            std::erase_if(cells, [&](int cell) { return !groups.contains(partition.clusterOf[cell]); });
        description = "“" + selection + "”" + (groups.empty() ? "" : " in " + description);
    }
    if (kind == "split") requireSplit(partition, cells);
    if (kind == "recluster" && std::ssize(cells) < fewestReclusteredCells) {
        throw InputError("Reclustering needs at least " + countOf(fewestReclusteredCells, "cell") + ", not " +
                         withCommas(std::ssize(cells)) + ". Choose more clusters, or a larger selection.");
    }
    const std::int64_t left = kind == "keep" ? std::ssize(cells) : partition.cells() - std::ssize(cells);
    if (removes && (left < fewestReclusteredCells || left == partition.cells()))
        throw InputError("That would leave " + withCommas(left) + " of " + countOf(partition.cells(), "cell") +
                         ". Remove some, and leave at least " + withCommas(fewestReclusteredCells) + ".");
    Json edit = {{removes ? "action" : "kind", kind},
                 {"description", description},
                 {"cells", encodeCells(study.get<Loaded>(), study.get<Cells>(), cells)}};
    if (!removes) edit.update({{"set_aside", cellsSetAside(study)}, {"whole_clusters", !selected}});
    if (command.contains("resolution")) edit["resolution"] = command.at("resolution");
    study.setPlan(study.plan().with(removes ? "/filter/removals/-" : "/groups/edits/-", edit));
}

}  // namespace cellproof
