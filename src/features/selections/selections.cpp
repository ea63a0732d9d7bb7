#include "features/selections/selections.hpp"

#include "study/cell_set.hpp"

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

std::string encodeSelected(const Study& study, std::span<const int> cells) {
    return encodeCells(study.get<Loaded>(), study.get<Cells>(), cells);
}

void combineSelection(const Study& study, Json& selection, const std::string& mode, const PickedCells& picked) {
    const std::vector<int> before = fromJson<Selection>(selection).keptCells(study);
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
    selection["cells"] = encodeSelected(study, cells);
}

void selectCellsByRule(Study& study, const Json& command, const Task& /*task*/) {
    const PickedCells picked = pickCells(study, command.at("rule"));
    if (picked.cells.empty()) throw InputError("That selects no cell, so nothing has changed.");
    Json selections = study.plan().at("/selections");
    if (const std::string mode = command.value("mode", "new"); mode == "new") {
        const std::string name = command.value("name", "");
        selections.push_back({{"name", unusedSelectionName(selections, name.empty() ? picked.name : name)},
                              {"description", picked.description},
                              {"cells", encodeSelected(study, picked.cells)}});
    } else {
        combineSelection(study, selections[study.settings<Selections>().placeOf(command.at("name"))], mode, picked);
    }
    study.setPlan(study.plan().with("/selections", selections));
}

void renameSelection(Study& study, const Json& command, const Task& /*task*/) {
    const std::string name = command.at("name"), to = command.at("to");
    const std::size_t place = study.settings<Selections>().placeOf(name);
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
    selections.erase(study.settings<Selections>().placeOf(name));
    Plan plan = study.plan().with("/selections", selections);
    // Clearing one side alone would turn the comparison into another.
    if (plan.at("/comparison/first") == name || plan.at("/comparison/second") == name) {
        plan = plan.with("/comparison", Json::object());
    }
    study.setPlan(std::move(plan));
}

void describeSelections(model::Summary& summary, const Study& study, const Selections& given, const Cells& /*ready*/) {
    if (!reachesEnd(study)) return;
    summary.selectableColumns.emplace();
    for (const Annotation* column : study.seal().shownColumns()) {
        if (column->levels.size() > 1) summary.selectableColumns->push_back(column->name);
    }
    summary.selections.emplace();
    for (const Selection& selection : given.selections()) {
        model::Selection& described = summary.selections->emplace_back(selection.name(), selection.description());
        try {
            described.cells = selection.keptCells(study).size();
        } catch (const InputError& problem) {
            described.problem = problem.what();
        }
    }
    if (study.seal().closed() && !given.selections().empty())
        summary.barcodesRefused = "Barcodes lead to labels, so they cannot be saved until the key is open.";
}

std::vector<float> markPicked(std::string_view rule, const Study& study, const Cells& cells) {
    std::vector<float> marks(cells.count());
    for (const int cell : pickCells(study, Json::parse(rule)).cells) marks[cell] = 1;
    return marks;
}

/// The request is a selection's place, from 1, and ".csv".
Answer barcodeFile(std::string_view request, const Study& study, const Selections& given, const Cells& cells) {
    const std::size_t place = request.ends_with(".csv") ? placeIn(request.substr(0, request.size() - 4)) - 1 : SIZE_MAX;
    if (study.seal().closed() || place >= given.selections().size()) return NoAnswer::noSuchThing;
    const Selection& selection = given.selections()[place];
    std::vector<int> origins = selectFrom(cells.origin, selection.keptCells(study));
    std::ranges::sort(origins);
    CsvWriter csv;
    csv.titles({"cell", "sample", "selection"}).endRow();
    for (const int origin : origins) {
        const auto [id, sample] = *study.seal().identity(origin);
        csv.text(id).text(sample).text(selection.name()).endRow();
    }
    return csv.content();
}

}  // namespace

std::vector<int> Selection::keptCells(const Study& study) const {
    if (auto kept = decodeCells(study.get<Loaded>(), study.get<Cells>(), cells())) return std::move(*kept);
    throw InputError(inQuotes(name()) +
                     " was made with other counts, another sample of them or another seed. Go back to those, or select "
                     "the cells again.");
}

std::size_t Selections::placeOf(const std::string& name) const {
    const auto found =
        std::ranges::find(selections(), name, [](const Selection& selection) { return selection.name(); });
    if (found == selections().end()) throw InputError("There is no selection " + inQuotes(name) + ".");
    return found - selections().begin();
}

void addSelections(Catalogue& catalogue) {
    catalogue.settings<Selections>(220);
    catalogue.part(0, [](PageContents& page, const Selections& settings) {
        if (const auto count = std::ssize(settings.selections()); count > 0)
            page.disclosed.push_back("The cells and the description of " + countOf(count, "selection") + ".");
    });
    catalogue.command("select", {selectCellsByRule});
    catalogue.command("rename_selection", {renameSelection});
    catalogue.command("remove_selection", {removeSelection});
    catalogue.query("picked/", markPicked);
    catalogue.query("file/barcodes-", barcodeFile);
    catalogue.part(390, describeSelections);
    addComparison(catalogue);
}

}  // namespace cellproof
