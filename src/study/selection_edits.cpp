#include "study/selection_edits.hpp"

#include <algorithm>
#include <iterator>

#include "base/error.hpp"
#include "study/cell_set.hpp"
#include "study/selection_rules.hpp"

namespace cellproof {
namespace {

bool hasSelection(const Json& selections, const std::string& name) {
    return std::any_of(selections.begin(), selections.end(), [&](const Json& item) { return item.at("name") == name; });
}

std::string unusedSelectionName(const Json& selections, const std::string& wanted) {
    std::string name = wanted;
    for (int number = 2; hasSelection(selections, name); ++number) name = wanted + " " + std::to_string(number);
    return name;
}

void combineSelection(const Study& study, Json& selection, const std::string& mode, const PickedCells& picked) {
    const std::vector<int> before = cellsOfSelection(study, selection);
    std::vector<int> cells;
    std::string description = selection.at("description");
    if (mode == "add") {
        std::ranges::set_union(before, picked.cells, std::back_inserter(cells));
        description += "; plus ";
    } else if (mode == "intersect") {
        std::ranges::set_intersection(before, picked.cells, std::back_inserter(cells));
        description += "; within ";
    } else if (mode == "subtract") {
        std::ranges::set_difference(before, picked.cells, std::back_inserter(cells));
        description += "; minus ";
    } else {
        throw InputError("The mode must be new, add, intersect or subtract, not “" + mode + "”.");
    }
    if (cells.empty()) {
        throw InputError("That would leave no cell in “" + selection.at("name").get<std::string>() +
                         "”, so it stays as it was.");
    }
    selection["description"] = description + picked.description;
    selection["cells"] = encodeCells(study, cells);
}

}  // namespace

void selectCellsByRule(Study& study, const Json& command, const Task& /*task*/) {
    const PickedCells picked = pickCells(study, command.at("rule"));
    if (picked.cells.empty()) throw InputError("That selects no cell, so nothing has changed.");
    Json selections = study.plan().at("/selections");
    if (const std::string mode = command.value("mode", "new"); mode == "new") {
        const std::string name = command.value("name", "");
        selections.push_back({{"name", unusedSelectionName(selections, name.empty() ? picked.name : name)},
                              {"description", picked.description},
                              {"cells", encodeCells(study, picked.cells)}});
    } else {
        combineSelection(study, selections[selectionNamed(study.plan(), command.at("name"))], mode, picked);
    }
    study.setPlan(study.plan().with("/selections", selections));
}

void renameSelection(Study& study, const Json& command, const Task& /*task*/) {
    const std::string name = command.at("name"), to = command.at("to");
    const std::size_t place = selectionNamed(study.plan(), name);
    if (to == name) return;
    if (to.find_first_not_of(' ') == std::string::npos) throw InputError("A selection needs a name.");
    if (hasSelection(study.plan().at("/selections"), to)) {
        throw InputError("Another selection is called “" + to + "”. Choose a different name.");
    }
    Plan plan = study.plan().with("/selections/" + std::to_string(place) + "/name", to);
    for (const char* side : {"/comparison/first", "/comparison/second"}) {
        if (plan.at(side) == name) plan = plan.with(side, to);
    }
    study.setPlan(std::move(plan));
}

void removeSelection(Study& study, const Json& command, const Task& /*task*/) {
    const std::string name = command.at("name");
    Json selections = study.plan().at("/selections");
    selections.erase(selectionNamed(study.plan(), name));
    Plan plan = study.plan().with("/selections", selections);
    // Clearing one side alone would turn the comparison into another.
    if (plan.at("/comparison/first") == name || plan.at("/comparison/second") == name) {
        plan = plan.with("/comparison", Json::object());
    }
    study.setPlan(std::move(plan));
}

}  // namespace cellproof
