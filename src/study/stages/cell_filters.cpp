#include "study/stages/cell_filters.hpp"

#include <algorithm>
#include <numeric>

#include "base/error.hpp"
#include "base/text.hpp"
#include "prep/gate.hpp"
#include "prep/quantile.hpp"
#include "study/stages/gene_lists.hpp"
#include "study/study.hpp"

namespace cellproof {
namespace {

/// Scanpy's fixed 100 would drop a fifth of some shallow data sets.
int adaptiveMinGenes(const CellMeasures& measures) {
    std::vector<double> detected(measures.detected.begin(), measures.detected.end());
    std::erase(detected, 0);
    return std::min(100, static_cast<int>(median(std::move(detected)) / 4));
}

}  // namespace

CellSelection::CellSelection(int count) : cells(count) {
    std::iota(cells.begin(), cells.end(), 0);
}

int CellSelection::remove(const std::string& setting, const std::function<bool(int)>& unwanted) {
    steps.push_back({setting, static_cast<int>(std::erase_if(cells, unwanted))});
    return steps.back().removed;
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
        selection.remove(pointer, [&](int cell) { return (meets[cell] != 0) != keeps; });
    }
}

CellSelection filterCells(const Study& study, const CountMatrix& counts, const CellMeasures& measures,
                          const Task& task) {
    const int minGenes = study.plan().optionalInteger("/filter/min_genes").value_or(adaptiveMinGenes(measures));
    const int minCounts = study.plan().integer("/filter/min_counts");
    CellSelection selection(counts.cells());
    const auto note = [&](int removed, std::string_view noun, const std::string& reason) {
        if (removed > 0) selection.notes.push_back("Set aside " + countOf(removed, noun) + reason + ".");
    };
    note(selection.remove("empty", [&](int cell) { return measures.detected[cell] == 0; }), "empty cell", "");
    note(selection.remove("/filter/min_genes", [&](int cell) { return measures.detected[cell] < minGenes; }), "cell",
         " with fewer than " + countOf(minGenes, "gene"));
    note(selection.remove("/filter/min_counts", [&](int cell) { return measures.total[cell] < minCounts; }), "cell",
         " with fewer than " + countOf(minCounts, "count"));
    const std::size_t beforeGates = selection.cells.size();
    applyGates(study, "/filter/gates", counts, selection, task);
    note(static_cast<int>(beforeGates - selection.cells.size()), "cell", " by marker gates");
    return selection;
}

}  // namespace cellproof
