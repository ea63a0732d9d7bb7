#include <unordered_map>

#include "export/result/result.hpp"
#include "io/pooling.hpp"
#include "io/store/table.hpp"
#include "study/unsealed.hpp"

namespace cellproof {
namespace {

/// A number comes back in the reader's spelling, which need not be the one that it was given in.
bool isSameValue(const std::string& read, const std::string& written) {
    if (read == written) return true;
    char *readEnd = nullptr, *writtenEnd = nullptr;
    const double first = std::strtod(read.c_str(), &readEnd), second = std::strtod(written.c_str(), &writtenEnd);
    if (*readEnd != 0 || *writtenEnd != 0) return false;
    if (read.empty() || written.empty()) return std::isnan(first) || std::isnan(second);
    return first == second || std::abs(first - second) <= 1e-6 * std::abs(second);
}

Texts columnOrNone(const store::Table& obs, const std::string& name) try {
    return obs.column(name);
} catch (const Fault&) {
    return {};
}

/// `rows` has the row in `obs`, which has `length`, of each cell of `own`.
bool holdsTheSame(const store::Table& obs, std::size_t length, std::span<const int> rows, const Annotation& own) try {
    const Annotation read = obs.annotation(own.name, length).select(rows);
    const std::vector<int>& readLevelOf = read.withLevels().levelOf;
    // By its own level, after none: the level that was last found to say the same.
    std::vector<std::optional<int>> matchOf(own.levels.size() + 1);
    for (int cell = 0; cell < own.cells(); ++cell) {
        const bool isNew = std::exchange(matchOf[own.levelOf[cell] + 1], readLevelOf[cell]) != readLevelOf[cell];
        if (isNew && !isSameValue(read.textOf(cell), own.textOf(cell))) return false;
    }
    return true;
} catch (const Fault&) {
    return false;
}

/// The members of obsm and layers that Cellproof does not write.
Texts foreignArrays(const store::Node& root, const StoredInput& stored) {
    std::set<std::string> own{"antibodies"};
    for (const Tables::Positions& space : stored.tables.spaces) own.insert(space.name);
    for (const model::Map& map : stored.summary.maps) own.insert(obsmName(map));
    Texts found;
    for (const std::string group : {"obsm", "layers"}) {
        for (const std::string& name : root.has(group) ? root.child(group).childNames() : Texts()) {
            if (!own.contains(name)) found.push_back(group + "/" + name);
        }
    }
    return found;
}

}  // namespace

void takeAdditions(const store::Node& root, const std::string& fileName, Study& study) {
    const StoredInput stored(study);
    const store::Table obs(root, "obs");
    const std::string index = obs.indexName({});
    const Texts ids = obs.column(index);
    std::unordered_map<std::string_view, int> rowOfId(ids.size());
    for (const std::string& id : ids) rowOfId.emplace(id, rowOfId.size());
    const auto rowOf = [&](const std::string& id) {
        const auto row = rowOfId.find(id);
        return row == rowOfId.end() ? unassigned : row->second;
    };
    const std::vector<int> rows =
        listFrom(stored.surveyCells, [&](int cell) { return rowOf(stored.survey.cellIds[cell]); });
    std::set<std::string> unchanged{index};
    forEachObsColumn(stored, [&](const ObsColumn& own) {
        const std::string& name = own.groups.name;
        if (own.groups.levelOf.empty() || holdsTheSame(obs, ids.size(), rows, own.groups)) unchanged.insert(name);
    });
    std::vector<std::string> added, leftOut = foreignArrays(root, stored);
    const Texts others =
        itemsWhere(root.child("obs").childNames(), [&](const auto& name) { return !unchanged.contains(name); });
    if (others.empty() && leftOut.empty()) return;

    Input input = Unsealed::input(study);
    for (const std::string& name : others) {
        const Texts byRow = columnOrNone(obs, name);
        if (byRow.size() != rowOfId.size()) {
            leftOut.push_back("obs/" + name);
            continue;
        }
        const auto textOf = [&](const std::string& id) { return rowOf(id) == unassigned ? "" : byRow[rowOf(id)]; };
        added.push_back(
            addAnnotation(Annotation::fromTexts(name, listFrom(input.survey.cellIds, textOf)), input.survey));
    }
    std::vector<std::string>& notes = input.survey.notes;
    if (!added.empty())
        notes.push_back("Added to " + fileName +
                        " or changed in it by another program, and kept as annotations: " + listOf(added, 20) + ".");
    if (!leftOut.empty())
        notes.push_back("Added to " + fileName + " by another program, but not read, so a new result will lack them: " +
                        listOf(leftOut, 20) + ".");
    study.setAnnotatedInput(std::move(input));
}

}  // namespace cellproof
