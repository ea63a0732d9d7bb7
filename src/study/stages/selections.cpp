#include "study/stages/selections.hpp"

#include <algorithm>

#include "base/csv.hpp"
#include "base/error.hpp"
#include "base/select.hpp"
#include "study/comparison.hpp"
#include "study/queries.hpp"
#include "study/selection_rules.hpp"
#include "study/stages/cells.hpp"

namespace cellproof {
namespace {

/// The name changes with the cells, because the session keeps a deferred answer under it.
std::string comparisonQuery(const ComparedCells& sides) {
    return "comparison/" + sides.digest();
}

Json describeSelection(const Study& study, const Json& selection) {
    Json described = {{"name", selection.at("name")}, {"description", selection.at("description")}};
    try {
        described["cells"] = cellsOfSelection(study, selection).size();
    } catch (const InputError& problem) {
        described["problem"] = problem.what();
    }
    return described;
}

Json describeComparison(const Study& study) {
    try {
        const ComparedCells sides = comparedCells(study);
        return {{"first", sides.firstName},          {"second", sides.secondName},
                {"cells_first", sides.first.size()}, {"cells_second", sides.second.size()},
                {"overlap", sides.overlap},          {"query", comparisonQuery(sides)}};
    } catch (const InputError& problem) {
        return {{"problem", problem.what()}};
    }
}

std::vector<float> markPicked(const Study& study, std::string_view rule) {
    std::vector<float> marks(study.get<Cells>().count());
    for (const int cell : pickCells(study, parseJson(rule, "The rule")).cells) marks[cell] = 1;
    return marks;
}

std::string barcodeFile(const Study& study, const Json& selection) {
    std::vector<int> origins = selectFrom(study.get<Cells>().origin, cellsOfSelection(study, selection));
    std::ranges::sort(origins);
    CsvWriter csv;
    csv.text("cell").text("sample").text("selection").endRow();
    const std::string name = selection.at("name");
    for (const int origin : origins) {
        csv.text(study.survey().cellIds[origin]).text(study.survey().sampleOf.textOf(origin)).text(name).endRow();
    }
    return csv.content();
}

Answer answerAboutSelections(const Study& study, std::string_view query) {
    if (const auto rule = after("picked/", query)) return markPicked(study, *rule);
    if (query == "file/comparison.csv") return comparisonFile(study, comparedCells(study), Task());
    if (query.starts_with("comparison/")) {
        ComparedCells sides = comparedCells(study);
        if (query != comparisonQuery(sides)) return {};
        return Deferred{[sides = std::move(sides)](const Study& later, const Task& task) -> Answer {
            return comparisonTable(later, sides, task);
        }};
    }
    if (!query.starts_with("file/barcodes-") || study.sealed()) return {};
    const Json& selections = study.plan().at("/selections");
    for (std::size_t place = 0; place < selections.size(); ++place) {
        if (query == "file/barcodes-" + std::to_string(place + 1) + ".csv")
            return barcodeFile(study, selections[place]);
    }
    return {};
}

}  // namespace

const Stage Selections::stage{
    .name = "selections",
    .title = "Finding the selected cells",
    .needs = {&Cells::stage},
    .wanted = [](const Study& study) { return study.plan().reaches("end"); },
    .run = [](const Study&, const Task&) -> std::shared_ptr<const StageResult> {
        return std::make_shared<Selections>();
    },
};

void Selections::describe(const Study& study, Json& summary) const {
    summary["selectable_columns"] = selectableColumns(study);
    summary["selections"] = Json::array();
    for (const Json& selection : study.plan().at("/selections")) {
        summary["selections"].push_back(describeSelection(study, selection));
    }
    if (study.sealed() && !summary["selections"].empty()) {
        summary["barcodes_refused"] = "Barcodes lead to labels, so they cannot be saved until the key is open.";
    }
    if (study.plan().at("/comparison/first").is_null()) return;
    summary["comparison"] = describeComparison(study);
    addFinding(summary, "comparison", "These p-values only rank genes",
               "They treat every cell as independent, so they are no test between conditions. That needs replicate "
               "samples: see Conditions.");
}

Answer Selections::answer(const Study& study, std::string_view query) const {
    try {
        return answerAboutSelections(study, query);
    } catch (const InputError&) {
        // A query cannot refuse. The summary gives the reason, or the command does.
        return {};
    } catch (const Json::exception&) {
        return {};
    }
}

}  // namespace cellproof
