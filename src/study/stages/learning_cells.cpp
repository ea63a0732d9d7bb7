#include "study/stages/learning_cells.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "base/select.hpp"
#include "base/text.hpp"
#include "study/stages/cells.hpp"
#include "study/study.hpp"
#include "study/wording.hpp"

namespace cellproof {
namespace {

constexpr int fewestLearningCells = 3;

bool columnIsSealed(const Study& study) {
    const Json& column = study.plan().at("/genes/learn/column");
    return !column.is_null() &&
           std::ranges::count(study.keys().columnsAsLike(Keys::copy), column.get<std::string>()) > 0;
}

void keepColumnValues(const Study& study, CellSelection& selection) {
    const Annotation& column = columnNamed(study.survey(), study.plan().text("/genes/learn/column"));
    if (columnIsSealed(study)) {
        throw InputError(
            "Genes cannot be learnt by the column " + inQuotes(column.name) +
            ", because it is a key or gives one away. Choose another column under Genes, or remove the key.");
    }
    const auto values = study.plan().at("/genes/learn/values").get<std::vector<std::string>>();
    for (const std::string& value : values) {
        if (std::ranges::count(column.levels, value) == 0) {
            throw InputError("The column " + inQuotes(column.name) + " has no value " + inQuotes(value) +
                             " to learn genes on (/genes/learn/values). It has " + listOf(column.levels, 20) + ".");
        }
    }
    const std::vector<int>& origin = study.get<Cells>().origin;
    selection.remove("/genes/learn/values",
                     [&](int cell) { return std::ranges::count(values, column.textOf(origin[cell])) == 0; });
}

}  // namespace

const Stage learningFromKey{.name = "learning_from_key", .wanted = columnIsSealed};

std::vector<int> learningCells(const Study& study, std::vector<std::string>& notes, const Task& task) {
    const Plan& plan = study.plan();
    const Cells& cells = study.get<Cells>();
    CellSelection selection(cells.count());
    if (!plan.at("/genes/learn/column").is_null()) keepColumnValues(study, selection);
    applyGates(study, "/genes/learn/gates", cells.counts, selection, task);
    notes.insert(notes.end(), selection.notes.begin(), selection.notes.end());

    const int left = static_cast<int>(selection.cells.size());
    if (left < fewestLearningCells) {
        throw InputError("The column's values and the gates (/genes/learn) leave " + countOf(left, "cell") +
                         " to learn genes on, and " + withCommas(fewestLearningCells) +
                         " are needed. Choose more under Genes.");
    }
    const int wanted = plan.optionalInteger("/genes/learn/cells").value_or(left);
    std::vector<int> learning = selectFrom(selection.cells, Random(plan.seed("learning")).sample(left, wanted));
    if (std::ssize(learning) < cells.count()) {
        notes.push_back("Genes were learnt on " + withCommas(std::ssize(learning)) + " of the " +
                        countOf(cells.count(), "cell") + ", and applied to all.");
    }
    return learning;
}

}  // namespace cellproof
