#include "study/stages/cells.hpp"

#include <algorithm>
#include <cmath>

#include "base/error.hpp"
#include "base/select.hpp"
#include "base/text.hpp"
#include "study/queries.hpp"
#include "study/stages/doublets.hpp"
#include "study/stages/loaded.hpp"
#include "study/stages/quality.hpp"
#include "study/study.hpp"

namespace cellproof {
namespace {

constexpr int fewestToCluster = 3;

/// The centred log-ratio across cells, in the form that keeps zeros: ln(1 + count / exp(mean ln(1 + count))).
std::vector<float> centredLogRatio(std::vector<float> counts) {
    double logs = 0;
    for (const float count : counts) logs += std::log1p(count);
    const double centre = std::exp(logs / static_cast<double>(counts.size()));
    for (float& count : counts) count = static_cast<float>(std::log1p(count / centre));
    return counts;
}

std::shared_ptr<const StageResult> filter(const Study& study, const Task& task) {
    const Loaded& loaded = study.get<Loaded>();
    CellSelection selection = filterCells(study, task);
    const std::vector<int>& kept = selection.cells;
    if (kept.size() < fewestToCluster) {
        std::string message = study.input().name + ": nothing is left to cluster. Of " +
                              countOf(loaded.counts.cells(), "cell") + ", " + withCommas(std::ssize(kept)) +
                              " passed the filter, and " + withCommas(fewestToCluster) + " are needed. ";
        for (const std::string& note : selection.notes) message += note + " ";
        throw InputError(message + "Check the file and the cell filter.");
    }

    auto cells = std::make_shared<Cells>();
    cells->notes = std::move(selection.notes);
    cells->steps = std::move(selection.steps);
    cells->takeRemaining(study);
    return cells;
}

}  // namespace

std::vector<int> Cells::placesInLoaded(const Study& study) const {
    std::vector<bool> removed(study.get<Loaded>().origin.size());
    for (const FilterStep& step : steps) {
        for (const int cell : step.removed) removed[cell] = true;
    }
    std::vector<int> kept;
    for (int cell = 0; cell < std::ssize(removed); ++cell) {
        if (!removed[cell]) kept.push_back(cell);
    }
    return kept;
}

void Cells::takeRemaining(const Study& study) {
    const Loaded& loaded = study.get<Loaded>();
    const CellMeasures& all = loaded.measures;
    const std::vector<int> kept = placesInLoaded(study);
    counts = loaded.counts.selectCells(kept);
    antibodies = loaded.antibodies.selectCells(kept);
    origin = selectFrom(loaded.origin, kept);
    measures = {selectFrom(all.total, kept), selectFrom(all.detected, kept), selectFrom(all.mitochondrialPercent, kept),
                all.mitochondrialGenes};
    if (const Doublets* doublets = study.find<Doublets>(); doublets != nullptr && !doublets->scores.empty())
        doubletScores = selectFrom(doublets->scores, kept);
}

const Stage Cells::stage{
    .name = "filter",
    .title = "Filtering cells",
    .settings = {"/filter"},
    .needs = {&Loaded::stage, &Quality::stage, &Doublets::stage},
    .run = filter,
};

void Cells::describe(const Study& study, Json& summary) const {
    summary["cells"] = count();
    summary["cells_set_aside"] = study.get<Loaded>().counts.cells() - count();
    std::vector<std::string> reasons;
    for (const FilterStep& step : steps) {
        summary["removed_by"][step.setting] = step.removed.size();
        if (!step.removed.empty()) reasons.push_back(withCommas(std::ssize(step.removed)) + " with " + step.reason);
    }
    if (!reasons.empty()) {
        addFinding(
            summary, "quality", countOf(summary["cells_set_aside"].get<int>(), "cell") + " set aside",
            listOf(reasons, reasons.size()) + ". Each counts under its first reason, and is listed in removed.csv.");
    }
    addColouring(summary, "measure/total", "Total counts", "log");
    addColouring(summary, "measure/genes", "Genes detected", "log");
    if (measures.mitochondrialGenes > 0)
        addColouring(summary, "measure/mitochondrial", "Mitochondrial counts (%)", "linear");
    if (!doubletScores.empty()) addColouring(summary, "measure/doublet", "Doublet score", "linear");
    for (const std::string& name : study.survey().antibodies)
        addColouring(summary, "antibody/" + name, name + " (antibody)", "linear");
}

Answer Cells::answer(const Study& study, std::string_view query) const {
    if (query == "file/removed.csv") return removedCellTable(study, steps);
    if (query == "measure/doublet" && !doubletScores.empty()) return doubletScores;
    if (query == "measure/total") return asFloats(measures.total);
    if (query == "measure/genes") return asFloats(measures.detected);
    if (query == "measure/mitochondrial") return asFloats(measures.mitochondrialPercent);
    if (const auto name = after("antibody/", query)) {
        const std::vector<std::string>& names = study.survey().antibodies;
        const auto found = std::ranges::find(names, *name);
        if (found != names.end()) return centredLogRatio(antibodies.gene(static_cast<int>(found - names.begin())));
    }
    return {};
}

}  // namespace cellproof
