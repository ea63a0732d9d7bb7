#include "features/quality/quality.hpp"
#include "prep/gate.hpp"
#include "study/cell_set.hpp"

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

void applyRemovals(std::span<const Removal> removals, const Loaded& loaded, CellSelection& selection) {
    for (std::size_t place = 0; place < removals.size(); ++place) {
        const Removal& removal = removals[place];
        const auto members = decodeLoadedCells(removal.cells(), loaded.digest, loaded.origin.size());
        if (!members) {
            selection.notes.push_back(
                "Your removal of cells by " + removal.description() +
                " is skipped, because it was made on other counts, another sample of them or another seed.");
            continue;
        }
        const bool removes = removal.action() == "remove";
        selection.remove(
            "/filter/removals/" + std::to_string(place), [&](int cell) { return (*members)[cell] == removes; },
            (removes ? "a place in " : "no place in ") + removal.description() +
                (removes ? " (removed by hand)" : " (kept by hand)"));
    }
}

Answer measureOfCells(std::string_view name, const Cells& cells, const Doublets* doublets) {
    if (name == "doublet" && doublets != nullptr && !doublets->scores.empty()) return doubletScoresOf(cells, doublets);
    if (name == "spike_ins" && !cells.measures.spikeInPercent.empty()) return asFloats(cells.measures.spikeInPercent);
    if (name == "total") return asFloats(cells.measures.total);
    if (name == "genes") return asFloats(cells.measures.detected);
    if (name == "mitochondrial") return asFloats(cells.measures.mitochondrialPercent);
    return NoAnswer::noSuchThing;
}

Answer antibodyOfCells(std::string_view name, const Source& source, const Cells& cells) {
    const auto found = std::ranges::find(source.antibodies(), name);
    if (found == source.antibodies().end()) return NoAnswer::noSuchThing;
    return centredLogRatio(cells.antibodies.gene(static_cast<int>(found - source.antibodies().begin())));
}

void addMeasureColumns(Tables& tables, const Cells& cells, const Doublets* doublets) {
    const CellMeasures& measures = cells.measures;
    tables.measures.push_back({"total_counts", Tables::from(measures.total)});
    tables.measures.push_back({"n_genes_by_counts", Tables::from(measures.detected)});
    if (measures.mitochondrialGenes > 0)
        tables.measures.push_back({"pct_counts_mt", Tables::from(measures.mitochondrialPercent)});
    if (!measures.spikeInPercent.empty())
        tables.measures.push_back({"pct_counts_spike_in", Tables::from(measures.spikeInPercent)});
    if (std::vector<float> scores = doubletScoresOf(cells, doublets); !scores.empty())
        tables.measures.push_back({"doublet_score", [scores = std::move(scores)](int cell) { return scores[cell]; }});
}

LikelyDoublets findLikelyDoublets(const FilterSettings& settings, const Doublets& doublets) {
    const auto limit = static_cast<float>(*settings.maxDoubletScore());
    LikelyDoublets likely;
    likely.cells = placesWhere(doublets.scores.size(), [&](int cell) { return doublets.scores[cell] > limit; });
    return likely;
}

}  // namespace

void CellSelection::remove(const std::string& setting, const std::function<bool(int)>& unwanted, std::string reason) {
    FilterStep step{setting, std::move(reason)};
    std::vector<int> left;
    for (const int cell : cells) (unwanted(cell) ? step.removed : left).push_back(cell);
    cells = std::move(left);
    steps.push_back(std::move(step));
}

void applyGates(std::span<const MarkerGate> gates, const std::string& setting, const Source& source,
                const CountMatrix& counts, CellSelection& selection, const Task& task) {
    for (std::size_t place = 0; place < gates.size(); ++place) {
        const MarkerGate& given = gates[place];
        const std::string name = "gate " + std::to_string(place + 1), pointer = setting + "/" + std::to_string(place);
        const GeneList list = source.readGenes(given.genes());
        if (list.genes.empty() && list.unknown.empty()) continue;
        list.reportUnknown(name, selection.notes);
        const Gate gate{list.ascending(), given.atLeast(), given.above()};
        const bool keeps = given.action() == "keep";
        if (keeps && std::ssize(gate.genes) < gate.atLeast) {
            throw InputError(
                "No cell can pass " + name + " (" + pointer + "): it asks for " + countOf(gate.atLeast, "gene") +
                ", and " + source.name() + " has " + withCommas(std::ssize(gate.genes)) + " of those listed. " +
                (list.unknown.empty() ? "" : selection.notes.back() + " ") + "Correct the names, or ask for fewer.");
        }
        const std::vector<char> meets = meetGate(counts, gate, source.hasCounts(), task.quiet());
        selection.remove(
            pointer, [&](int cell) { return (meets[cell] != 0) != keeps; },
            (keeps ? "too few markers of " : "the markers of ") + name);
    }
}

KeptCells filterCells(const Source& source, const FilterSettings& settings, const Removals& removals,
                      const Loaded& loaded, const Quality& quality, const LikelyDoublets* doublets, const Task& task) {
    CellSelection selection(loaded.counts.cells());
    selection.remove("empty", [&](int cell) { return loaded.counts.detected(cell) == 0; }, "no counts");
    for (const Quality::Outcome& outcome : quality.outcomes) {
        if (outcome.limits.empty()) continue;
        selection.remove(
            outcome.setting, [&](int cell) { return std::ranges::binary_search(outcome.failing, cell); },
            outcome.reason);
    }
    if (const std::optional<double> limit = settings.maxDoubletScore()) {
        const auto isAbove = [&](int cell) { return std::ranges::binary_search(doublets->cells, cell); };
        selection.remove("/filter/max_doublet_score", isAbove, "a doublet score above " + jsonText(*limit));
    }
    applyGates(settings.gates(), "/filter/gates", source, loaded.counts, selection, task);
    applyRemovals(removals.removals(), loaded, selection);
    for (const FilterStep& step : selection.steps) {
        if (step.removed.empty()) continue;
        const auto removed = std::ssize(step.removed);
        selection.notes.push_back("Set aside " +
                                  (step.setting == "empty" ? countOf(removed, "empty cell")
                                                           : countOf(removed, "cell") + " with " + step.reason) +
                                  ".");
    }
    if (const std::vector<int>& kept = selection.cells; kept.size() < fewestToCluster) {
        std::string message = source.name() + ": nothing is left to cluster. Of " +
                              countOf(loaded.counts.cells(), "cell") + ", " + withCommas(std::ssize(kept)) +
                              " passed the filter, and " + withCommas(fewestToCluster) + " are needed. ";
        for (const std::string& note : selection.notes) message += note + " ";
        throw InputError(message + "Check the file and the cell filter.");
    }
    KeptCells cells;
    cells.notes = std::move(selection.notes);
    cells.steps = std::move(selection.steps);
    cells.takeRemaining(loaded);
    return cells;
}

void KeptCells::takeRemaining(const Loaded& loaded) {
    std::vector<bool> removed(loaded.origin.size());
    for (const FilterStep& step : steps) {
        for (const int cell : step.removed) removed[cell] = true;
    }
    places = placesWhere(removed.size(), [&](int cell) { return !removed[cell]; });
    const CellMeasures& all = loaded.measures;
    counts = loaded.counts.selectCells(places);
    antibodies = loaded.antibodies.selectCells(places);
    origin = selectFrom(loaded.origin, places);
    measures = {selectFrom(all.total, places), selectFrom(all.detected, places),
                selectFrom(all.mitochondrialPercent, places), all.mitochondrialGenes};
    if (!all.spikeInPercent.empty()) measures.spikeInPercent = selectFrom(all.spikeInPercent, places);
}

void addQuality(Catalogue& catalogue) {
    addLimits(catalogue);
    catalogue.settings<FilterSettings>(32);
    catalogue.settings<Removals>(33);
    catalogue.stage(
        {.place = 125,
         .name = "doublet_limit",
         .title = "Finding doublets",
         .wanted = [](const Study& study) { return study.settings<FilterSettings>().maxDoubletScore().has_value(); }},
        findLikelyDoublets);
    catalogue.stage({.place = 130, .name = "filter", .title = "Filtering cells"}, filterCells)
        .recovered(recoverKeptCells)
        .saved([](auto fields, auto& cells) {
            fields.list("steps", cells.steps, [](auto own, auto& step) {
                own.value("setting", step.setting);
                own.value("reason", step.reason);
                own.places("removed", step.removed, own.loadedCells());
            });
            const Study& study = fields.study;
            fields.whenRead(cells, [&](KeptCells& read) { read.takeRemaining(study.get<Loaded>()); });
            fields.require("steps", cells.count() > 0);
        });
    catalogue.query("measure/", measureOfCells);
    catalogue.query("antibody/", antibodyOfCells);
    catalogue.part(130, addMeasureColumns);
    // The reader needs the totals to turn counts into expression.
    catalogue.part(130, [](PageContents& page) {
        appendAll(page.always, Texts{"measure/total", "quality/genes", "quality/total", "quality/mitochondrial",
                                     "quality/doublet", "quality_by_sample"});
    });
    catalogue.part(1, dropRecordsOfUnknownCells);
    addFilterTexts(catalogue);
    addFlags(catalogue);
}

}  // namespace cellproof
