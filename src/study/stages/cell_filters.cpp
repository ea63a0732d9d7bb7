#include "study/stages/cell_filters.hpp"

#include <algorithm>
#include <numeric>

#include "base/csv.hpp"
#include "base/error.hpp"
#include "base/text.hpp"
#include "prep/gate.hpp"
#include "study/stages/doublets.hpp"
#include "study/stages/gene_lists.hpp"
#include "study/stages/loaded.hpp"
#include "study/stages/quality.hpp"
#include "study/study.hpp"

namespace cellproof {

CellSelection::CellSelection(int count) : cells(count) {
    std::iota(cells.begin(), cells.end(), 0);
}

void CellSelection::remove(const std::string& setting, const std::function<bool(int)>& unwanted, std::string reason) {
    FilterStep step{setting, std::move(reason)};
    std::vector<int> left;
    for (const int cell : cells) (unwanted(cell) ? step.removed : left).push_back(cell);
    cells = std::move(left);
    steps.push_back(std::move(step));
}

void applyGates(const Study& study, const std::string& setting, const CountMatrix& counts, CellSelection& selection,
                const Task& task) {
    const Json& gates = study.plan().at(setting);
    if (gates.empty()) return;
    const GeneIndex index(study.survey().genes);
    for (std::size_t place = 0; place < gates.size(); ++place) {
        const Json& given = gates[place];
        const std::string name = "gate " + std::to_string(place + 1), pointer = setting + "/" + std::to_string(place);
        const GeneList list = readGeneList(given.at("genes").get<std::string>(), index);
        if (list.genes.empty() && list.unknown.empty()) continue;
        list.reportUnknown(name, selection.notes);
        const Gate gate{list.genes, given.at("at_least").get<int>(), given.at("above").get<double>()};
        const bool keeps = given.at("action") == "keep";
        if (keeps && std::ssize(gate.genes) < gate.atLeast) {
            throw InputError(
                "No cell can pass " + name + " (" + pointer + "): it asks for " + countOf(gate.atLeast, "gene") +
                ", and " + study.input().name + " has " + withCommas(std::ssize(gate.genes)) + " of those listed. " +
                (list.unknown.empty() ? "" : selection.notes.back() + " ") + "Correct the names, or ask for fewer.");
        }
        const std::vector<char> meets =
            meetGate(counts, gate, study.survey().values == ValueKind::counts, task.quiet());
        selection.remove(
            pointer, [&](int cell) { return (meets[cell] != 0) != keeps; },
            (keeps ? "too few markers of " : "the markers of ") + name);
    }
}

namespace {

CellSelection applyThresholds(const Study& study) {
    const CountMatrix& counts = study.get<Loaded>().counts;
    CellSelection selection(counts.cells());
    selection.remove("empty", [&](int cell) { return counts.detected(cell) == 0; }, "no counts");
    for (std::size_t place = 0; place < qualityRules.size(); ++place) {
        const Quality::Outcome& outcome = study.get<Quality>().outcomes[place];
        if (outcome.limits.empty()) continue;
        selection.remove(
            std::string(qualityRules[place].setting), [&](int cell) { return outcome.fails[cell] != 0; },
            outcome.reason);
    }
    return selection;
}

}  // namespace

bool followsQualityRules(const Study& study, const std::vector<FilterStep>& steps) {
    const std::vector<FilterStep> today = applyThresholds(study).steps;
    return today.size() <= steps.size() && steps.back().setting != "/filter" &&
           std::ranges::equal(today, std::span(steps).first(today.size()), [](const auto& first, const auto& second) {
               return first.setting == second.setting && first.removed == second.removed;
           });
}

CellSelection filterCells(const Study& study, const Task& task) {
    const CountMatrix& counts = study.get<Loaded>().counts;
    CellSelection selection = applyThresholds(study);
    if (const Json& limit = study.plan().at("/filter/max_doublet_score"); !limit.is_null()) {
        const std::vector<float>& scores = study.get<Doublets>().scores;
        selection.remove(
            "/filter/max_doublet_score", [&](int cell) { return !scores.empty() && scores[cell] > limit.get<float>(); },
            "a doublet score above " + jsonText(limit));
    }
    applyGates(study, "/filter/gates", counts, selection, task);
    for (const FilterStep& step : selection.steps) {
        if (step.removed.empty()) continue;
        const auto removed = std::ssize(step.removed);
        selection.notes.push_back("Set aside " +
                                  (step.setting == "empty" ? countOf(removed, "empty cell")
                                                           : countOf(removed, "cell") + " with " + step.reason) +
                                  ".");
    }
    return selection;
}

std::string removedCellTable(const Study& study, const std::vector<FilterStep>& steps) {
    const Loaded& loaded = study.get<Loaded>();
    const Doublets* doublets = study.find<Doublets>();
    const bool scored = doublets != nullptr && !doublets->scores.empty();
    CsvWriter csv;
    for (const char* title : {"cell", "sample", "reason", "total_counts", "genes", "mitochondrial_percent"})
        csv.text(title);
    if (scored) csv.text("doublet_score");
    csv.endRow();
    int row = 0;
    for (const FilterStep& step : steps) {
        for (const int cell : step.removed) {
            if (study.sealed()) {
                csv.text("removed_" + std::to_string(++row)).text("");
            } else {
                const int origin = loaded.origin[cell];
                csv.text(study.survey().cellIds[origin]).text(study.survey().sampleOf.textOf(origin));
            }
            csv.text(step.reason).number(loaded.measures.total[cell]).number(loaded.measures.detected[cell]);
            if (loaded.measures.mitochondrialGenes > 0) {
                csv.number(loaded.measures.mitochondrialPercent[cell]);
            } else {
                csv.text("");
            }
            if (scored) csv.number(doublets->scores[cell]);
            csv.endRow();
        }
    }
    return csv.content();
}

}  // namespace cellproof
