#include "features/quality/quality.hpp"
#include "model/input_tables.hpp"
#include "prep/quantile.hpp"

namespace cellproof {
namespace {

/// A stored study may lack cells that today's exceptions would keep.
int richCellsKept(const Quality& quality, const Cells* cells) {
    return static_cast<int>(std::ranges::count_if(quality.exceptions.healthy, [&](int cell) {
        return cells == nullptr || std::ranges::binary_search(cells->places, cell);
    }));
}

void describeLimits(model::Summary& summary, const Samples& samples, const Loaded& loaded, const Quality& quality,
                    const Cells* cells) {
    const int healthy = richCellsKept(quality, cells);
    const auto dying = std::ssize(quality.exceptions.dying);
    summary.quality = model::Quality{
        loaded.measures.mitochondrialGenes, samples.column ? samples.column->levels : Texts(), {}, healthy};
    for (const Quality::Outcome& outcome : quality.outcomes)
        summary.quality->rules[outcome.setting] = {outcome.limits, static_cast<int>(outcome.failing.size())};
    if (healthy > 0) {
        summary.findings.push_back({"quality", countOf(healthy, "cell") + " kept above the mitochondrial limit",
                                    "Similar cells have as high a share, and their other counts are not depleted, as "
                                    "in a healthy type that is "
                                    "rich in mitochondria. A limit that you set holds for every cell."});
    }
    if (healthy + dying == 0) return;
    summary.quality->notes.push_back("Judged against similar cells, " + withCommas(healthy) +
                                     " above the line stay and " + withCommas(dying) + " below it go.");
}

void describeKeptCells(model::Summary& summary, const Source& source, const Loaded& loaded, const KeptCells& cells,
                       const Doublets* doublets) {
    summary.cells = cells.count();
    summary.cellsSetAside = loaded.counts.cells() - cells.count();
    Texts reasons;
    for (const FilterStep& step : cells.steps) {
        summary.removedBy[step.setting] = static_cast<int>(step.removed.size());
        if (!step.removed.empty()) reasons.push_back(withCommas(std::ssize(step.removed)) + " with " + step.reason);
    }
    if (!reasons.empty()) {
        summary.findings.push_back(
            {"quality", countOf(*summary.cellsSetAside, "cell") + " set aside",
             listOf(reasons, reasons.size()) + ". Each counts under its first reason, and is listed in removed.csv."});
    }
    auto& colourings = summary.colourings;
    colourings.insert(colourings.end(),
                      {{"measure/total", "Total counts", "log"}, {"measure/genes", "Genes detected", "log"}});
    if (cells.measures.mitochondrialGenes > 0)
        colourings.push_back({"measure/mitochondrial", "Mitochondrial counts (%)"});
    if (!cells.measures.spikeInPercent.empty()) colourings.push_back({"measure/spike_ins", "Spike-ins (%)"});
    if (doublets != nullptr && !doublets->scores.empty()) colourings.push_back({"measure/doublet", "Doublet score"});
    for (const std::string& name : source.antibodies())
        colourings.push_back({"antibody/" + name, name + " (antibody)"});
}

std::vector<model::SampleQuality> qualityBySample(const Samples& samples, const Loaded& loaded, const Cells& cells) {
    std::vector<model::SampleQuality> rows;
    for (const std::vector<int>& read : samples.groups(loaded)) {
        const auto kept = itemsWhere(read, [&](int cell) { return std::ranges::binary_search(cells.places, cell); });
        const auto medianOf = [&](const auto& values) {
            return kept.empty() ? std::optional<double>()
                                : median(listFrom(kept, [&](int cell) -> double { return values[cell]; }));
        };
        const CellMeasures& measures = loaded.measures;
        rows.push_back({samples.column ? samples.column->levels[rows.size()] : "All cells",
                        static_cast<int>(read.size()), static_cast<int>(kept.size()), medianOf(measures.detected),
                        medianOf(measures.total),
                        measures.mitochondrialGenes > 0 ? medianOf(measures.mitochondrialPercent) : std::nullopt});
    }
    return rows;
}

std::string removedCellTable(const Study& study, const Loaded& loaded, const Doublets* doublets,
                             const KeptCells& cells) {
    const bool scored = doublets != nullptr && !doublets->scores.empty();
    CsvWriter csv;
    csv.titles({"cell", "sample", "reason", "total_counts", "genes", "mitochondrial_percent"});
    if (scored) csv.text("doublet_score");
    csv.endRow();
    int row = 0;
    for (const FilterStep& step : cells.steps) {
        for (const int cell : step.removed) {
            const auto [id, sample] =
                study.seal().identity(loaded.origin[cell]).value_or(Seal::Identity{"removed_" + std::to_string(++row)});
            csv.text(id)
                .text(sample)
                .text(step.reason)
                .number(loaded.measures.total[cell])
                .number(loaded.measures.detected[cell]);
            csv.number(loaded.measures.mitochondrialGenes > 0 ? loaded.measures.mitochondrialPercent[cell] : NAN);
            if (scored) csv.number(doublets->scores[cell]);
            csv.endRow();
        }
    }
    return csv.content();
}

/// Null for a step that is no gate.
const MarkerGate* gateOf(const FilterStep& step, const FilterSettings& settings) {
    const std::string list = "/filter/gates/";
    return step.setting.starts_with(list) ? &settings.gates().at(std::stoi(step.setting.substr(list.size()))) : nullptr;
}

void sayWhatWasKept(MethodsText& text, const Study& study, const FilterSettings& settings, const Quality& quality,
                    const KeptCells& cells) {
    Texts filters;
    for (const FilterStep& step : cells.steps) {
        // Limits that no cell can break, as a plan without a filter has.
        if (step.removed.empty() && (step.setting == "empty" || study.plan().at(step.setting) == 0 ||
                                     step.reason.starts_with("more than 100%")))
            continue;
        std::string reason = step.reason;
        if (const MarkerGate* gate = gateOf(step, settings)) {
            reason = (gate->action() == "keep" ? "fewer than " : "at least ") + std::to_string(gate->atLeast()) +
                     " of " + inQuotes(gate->genes()) + " above a log2(CPM + 1) of " + settingText(gate->above());
        }
        filters.push_back(reason + " (" + countOf(std::ssize(step.removed), "cell") + ")");
    }
    text.say(filters.empty() ? "No cell was filtered out"
                             : "We set aside, in this order, cells with " + listOf(filters, filters.size()) +
                                   ", which left " + withCommas(cells.count()));
    if (const int rich = richCellsKept(quality, &cells); rich > 0 && !cells.ofEarlierRules()) {
        text.say("The mitochondrial limit was waived for " + countOf(rich, "cell") +
                 " whose share was usual among similar cells, and whose other counts were not depleted");
    }
}

constexpr const char* genesFunction = R"py(

def genes(data, symbols):
    """A mask of the genes at these places in the input."""
    for place, symbol in symbols.items():
        if symbol not in data.var["known_as"].iloc[place]:
            give_up(f"The gene {symbol!r} is not where Cellproof had it.")
    return data.var["place"].isin(list(symbols)).to_numpy()

)py";

Json placesInInput(const Loaded& loaded, std::span<const int> cells) {
    std::vector<int> places = selectFrom(loaded.origin, cells);
    std::ranges::sort(places);
    return places;
}

void scriptThresholds(Script& script, const Source& source, const Samples& samples, const MitochondrialChoice& choice,
                      const Loaded& loaded, const Quality& quality) {
    script.add(R"py(    data.obs["total"] = row_sums(data.X)
    data.obs["genes"] = data.X.getnnz(axis=1)
    keep = data.obs["genes"] > 0)py");
    if (samples.column != nullptr && quality.outcomes.front().limits.size() > 1) {
        const auto [values, lengths] = runsOf(samples.column->levelOf);
        script.add(R"(    sample = np.repeat($, $)[data.obs["place"]])", {values, lengths});
    }
    for (const Quality::Outcome& outcome : quality.outcomes) {
        const std::vector<double>& limits = outcome.limits;
        if (limits.empty()) continue;
        const bool mitochondrial = outcome.measure == "mitochondrial";
        if (mitochondrial) {
            script.add(R"py(    mitochondrial = genes(data, $)
    data.obs["mitochondrial"] = (100 * row_sums(data.X[:, mitochondrial]) / data.obs["total"]).fillna(0))py",
                       {genesByPlace(source.genes(), choice.find(source).genes)});
        }
        const auto [healthy, dying] = mitochondrial ? quality.exceptions : LimitExceptions();
        const bool excepts = !healthy.empty() || !dying.empty();
        script.add(std::string(excepts ? "    passes = " : "    keep &= ") + "data.obs[$] " +
                       (outcome.upper ? "<= " : ">= ") + (limits.size() == 1 ? "$" : "np.array($)[sample]"),
                   {outcome.measure, limits.size() == 1 ? Json(limits.front()) : Json(limits)});
        if (!excepts) continue;
        script.add(
            R"py(    # No Scanpy equivalent: judged against similar cells, these are healthy, and these are dying.
    healthy = data.obs["place"].isin($)
    dying = data.obs["place"].isin($)
    keep &= (passes | healthy) & ~dying)py",
            {placesInInput(loaded, healthy), placesInInput(loaded, dying)});
    }
}

void scriptGate(Script& script, const Source& source, const MarkerGate& gate) {
    script.add("    # A marker gate, in log2(CPM + 1).\n    values = data.X[:, genes(data, $)].toarray()",
               {genesByPlace(source.genes(), source.readGenes(gate.genes()).ascending())});
    if (source.hasCounts())
        script.add(R"(    values *= (1e6 / data.obs["total"].where(keep)).fillna(0).to_numpy()[:, None])");
    script.add(std::string("    keep &= (values > 2**$ - 1).sum(axis=1) ") + (gate.action() == "keep" ? ">= $" : "< $"),
               {gate.above(), gate.atLeast()});
}

void scriptFilter(Script& script, const Source& source, const Samples& samples, const MitochondrialChoice& choice,
                  const FilterSettings& settings, const Loaded& loaded, const Quality& quality, const KeptCells& kept) {
    script.add(genesFunction);
    script.add("def filter_cells(data):");
    if (kept.ofEarlierRules()) {
        std::vector<int> removed;
        for (const FilterStep& step : kept.steps) appendAll(removed, step.removed);
        script.add(R"py(    # The rules of an earlier release of Cellproof set these aside.
    keep = ~data.obs["place"].isin($))py",
                   {placesInInput(loaded, removed)});
    } else {
        scriptThresholds(script, source, samples, choice, loaded, quality);
    }
    for (const FilterStep& step : kept.steps) {
        if (const MarkerGate* gate = gateOf(step, settings)) scriptGate(script, source, *gate);
        if (step.setting.starts_with("/filter/removals/"))
            script.add(R"(    keep &= ~data.obs["place"].isin($)  # Removed by hand.)",
                       {placesInInput(loaded, step.removed)});
        if (step.setting != "/filter/max_doublet_score") continue;
        script.add(R"py(    # No Scanpy equivalent: Cellproof's doublet score is above $ in these cells.
    keep &= ~data.obs["place"].isin($))py",
                   {*settings.maxDoubletScore(), placesInInput(loaded, step.removed)});
    }
    script.add(R"py(    if data.obs["place"][keep].sum() != $:
        give_up("These are not the cells that Cellproof kept. The samples may be in another order.")
    return data[keep].copy()


# The page puts the study's name in front of both files' names.
script = Path(__file__)
prefix = script.name.removesuffix("analysis.py") if script.name.endswith("analysis.py") else ""
paths = [Path(argument) for argument in sys.argv[1:]] or [script.with_name(prefix + "result.h5ad")]
if not all(path.exists() for path in paths):
    sys.exit(__doc__)
from_result = paths[0].suffix == ".h5ad" and "cellproof" in h5py.File(paths[0]).get("uns", {})
if from_result:
    print("Starting from the cells that Cellproof read and kept, so reading and filtering are not repeated.")
data = without_spike_ins(read_result(paths[0]) if from_result else read_input(paths))
if not from_result:
    data = filter_cells(data)
if data.shape != ($, GENES) or not np.isclose(data.X.sum(), $):
    give_up("These are not the counts of this study."))py",
               {std::accumulate(kept.origin.begin(), kept.origin.end(), std::int64_t{0}), kept.count(),
                std::accumulate(kept.measures.total.begin(), kept.measures.total.end(), 0.0)});
}

}  // namespace

void addFilterTexts(Catalogue& catalogue) {
    catalogue.part(110, describeLimits);
    catalogue.part(120, [](model::Summary& summary, const Doublets& doublets) {
        summary.doublets = model::Doublets{
            static_cast<int>(std::ssize(doublets.scores) - std::ranges::count(doublets.scores, 0.F)), doublets.notes};
    });
    catalogue.part(130, describeKeptCells);
    catalogue.query("quality_by_sample", qualityBySample);
    catalogue.part(110, sayWhatWasKept);
    catalogue.part(111, scriptFilter);
    const auto someWereRemoved = [](const Study& study) {
        return study.find<Cells>() && study.get<Cells>().count() < study.get<Loaded>().counts.cells();
    };
    catalogue.file(
        {.place = 70, .name = "removed.csv", .offer = "The cells set aside, and why", .ready = someWereRemoved},
        removedCellTable);
}

}  // namespace cellproof
