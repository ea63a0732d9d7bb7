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
    const std::vector<ObsColumn> written = obsColumns(stored);
    const store::Table obs(root, "obs");
    const std::string index = obs.indexName({});
    std::unordered_map<std::string, int> rowOfId;
    for (std::string& id : obs.column(index)) rowOfId.emplace(std::move(id), rowOfId.size());

    Input input = Unsealed::input(study);
    std::vector<std::string> added, leftOut = foreignArrays(root, stored);
    for (const std::string& name : root.child("obs").childNames()) {
        const ObsColumn* own = itemWith(written, [](const ObsColumn& column) { return column.groups.name; }, name);
        if (name == index || (own != nullptr && own->groups.levelOf.empty())) continue;
        Texts byRow;
        try {
            byRow = obs.column(name);
        } catch (const Fault&) {
            byRow.clear();
        }
        if (byRow.size() != rowOfId.size()) {
            leftOut.push_back("obs/" + name);
            continue;
        }
        const auto textOf = [&](const std::string& id) {
            const auto row = rowOfId.find(id);
            return row == rowOfId.end() ? std::string() : byRow[row->second];
        };
        bool unchanged = own != nullptr;
        for (int row = 0; unchanged && row < std::ssize(stored.surveyCells); ++row)
            unchanged = isSameValue(textOf(stored.survey.cellIds[stored.surveyCells[row]]), own->groups.textOf(row));
        if (unchanged) continue;
        added.push_back(
            addAnnotation(Annotation::fromTexts(name, listFrom(input.survey.cellIds, textOf)), input.survey));
    }
    if (added.empty() && leftOut.empty()) return;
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
