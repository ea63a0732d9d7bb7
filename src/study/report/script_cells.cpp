#include "study/report/script_cells.hpp"

#include <algorithm>
#include <numeric>

#include "base/select.hpp"
#include "study/report/script_reading.hpp"
#include "study/stages/cells.hpp"
#include "study/stages/gene_lists.hpp"
#include "study/stages/loaded.hpp"
#include "study/stages/mitochondrial_choice.hpp"
#include "study/stages/quality.hpp"

namespace cellproof {
namespace {

constexpr const char* genesFunction = R"py(

def genes(data, symbols):
    """A mask of the genes at these places in the input."""
    for place, symbol in symbols.items():
        if symbol not in data.var["known_as"].iloc[place]:
            give_up(f"The gene {symbol!r} is not where Cellproof had it.")
    return data.var["place"].isin(list(symbols)).to_numpy()

)py";

Json placesInInput(const Study& study, std::span<const int> loadedCells) {
    std::vector<int> places = selectFrom(study.get<Loaded>().origin, loadedCells);
    std::ranges::sort(places);
    return places;
}

void scriptThreshold(Python& script, const Study& study, std::size_t place) {
    const Quality& quality = study.get<Quality>();
    const std::vector<double>& limits = quality.outcomes[place].limits;
    const bool mitochondrial = place == mitochondrialRule;
    if (mitochondrial) {
        script.add(R"py(    mitochondrial = genes(data, $)
    data.obs["mitochondrial"] = (100 * row_sums(data.X[:, mitochondrial]) / data.obs["total"]).fillna(0))py",
                   {genesByPlace(study, mitochondrialGenesOf(study).genes)});
    }
    const auto [healthy, dying] = mitochondrial ? quality.mitochondrialExceptions(study) : LimitExceptions();
    const bool excepts = !healthy.empty() || !dying.empty();
    script.add(std::string(excepts ? "    passes = " : "    keep &= ") + "data.obs[$] " +
                   (qualityRules[place].upper ? "<= " : ">= ") + (limits.size() == 1 ? "$" : "np.array($)[sample]"),
               {qualityRules[place].measure, limits.size() == 1 ? Json(limits.front()) : Json(limits)});
    if (!excepts) return;
    script.add(R"py(    # No Scanpy equivalent: judged against similar cells, these are healthy, and these are dying.
    healthy = data.obs["place"].isin($)
    dying = data.obs["place"].isin($)
    keep &= (passes | healthy) & ~dying)py",
               {placesInInput(study, healthy), placesInInput(study, dying)});
}

void scriptThresholds(Python& script, const Study& study) {
    script.add(R"py(    data.obs["total"] = row_sums(data.X)
    data.obs["genes"] = data.X.getnnz(axis=1)
    keep = data.obs["genes"] > 0)py");
    const Quality& quality = study.get<Quality>();
    if (quality.groups.size() > 1) {
        const auto [samples, lengths] = runsOf(study.survey().sampleOf.levelOf);
        script.add(R"(    sample = np.repeat($, $)[data.obs["place"]])", {samples, lengths});
    }
    for (std::size_t place = 0; place < qualityRules.size(); ++place) {
        if (!quality.outcomes[place].limits.empty()) scriptThreshold(script, study, place);
    }
}

void scriptGate(Python& script, const Study& study, const Json& gate) {
    const GeneList list = readGeneList(gate.at("genes").get<std::string>(), GeneIndex(study.survey().genes));
    script.add("    # A marker gate, in log2(CPM + 1).\n    values = data.X[:, genes(data, $)].toarray()",
               {genesByPlace(study, list.genes)});
    if (study.survey().values == ValueKind::counts)
        script.add(R"(    values *= (1e6 / data.obs["total"].where(keep)).fillna(0).to_numpy()[:, None])");
    script.add(
        std::string("    keep &= (values > 2**$ - 1).sum(axis=1) ") + (gate.at("action") == "keep" ? ">= $" : "< $"),
        {gate.at("above"), gate.at("at_least")});
}

void scriptFilters(Python& script, const Study& study) {
    script.add("def filter_cells(data):");
    const std::vector<FilterStep>& steps = study.get<Cells>().steps;
    if (!followsQualityRules(study, steps)) {
        std::vector<int> removed;
        for (const FilterStep& step : steps) removed.insert(removed.end(), step.removed.begin(), step.removed.end());
        script.add(R"py(    # The rules of an earlier release of Cellproof set these aside.
    keep = ~data.obs["place"].isin($))py",
                   {placesInInput(study, removed)});
        return;
    }
    scriptThresholds(script, study);
    for (const FilterStep& step : steps) {
        if (step.setting.starts_with("/filter/gates/")) scriptGate(script, study, study.plan().at(step.setting));
        if (step.setting != "/filter/max_doublet_score") continue;
        script.add(R"py(    # No Scanpy equivalent: Cellproof's doublet score is above $ in these cells.
    keep &= ~data.obs["place"].isin($))py",
                   {study.plan().at(step.setting), placesInInput(study, step.removed)});
    }
}

}  // namespace

Runs runsOf(std::span<const int> values) {
    Runs runs;
    for (const int value : values) {
        if (runs.values.empty() || runs.values.back() != value) {
            runs.values.push_back(value);
            runs.lengths.push_back(0);
        }
        ++runs.lengths.back();
    }
    return runs;
}

Json genesByPlace(const Study& study, std::span<const int> genes) {
    Json symbols = Json::object();
    for (const int gene : genes) symbols[std::to_string(gene)] = study.survey().genes.symbols[gene];
    return symbols;
}

void scriptCells(Python& script, const Study& study) {
    scriptReading(script, study);
    script.add(genesFunction);
    scriptFilters(script, study);
    const Cells& kept = study.get<Cells>();
    script.add(R"py(    if data.obs["place"][keep].sum() != $:
        give_up("These are not the cells that Cellproof kept. The samples may be in another order.")
    return data[keep].copy()


paths = [Path(argument) for argument in sys.argv[1:]] or [Path(__file__).with_name("result.h5ad")]
if not all(path.exists() for path in paths):
    sys.exit(__doc__)
from_result = paths[0].suffix == ".h5ad" and "cellproof" in h5py.File(paths[0]).get("uns", {})
if from_result:
    print("Starting from the cells that Cellproof read and kept, so reading and filtering are not repeated.")
data = read_result(paths[0]) if from_result else filter_cells(read_input(paths))
if data.shape != ($, GENES) or not np.isclose(data.X.sum(), $):
    give_up("These are not the counts of this study."))py",
               {std::accumulate(kept.origin.begin(), kept.origin.end(), std::int64_t{0}), kept.count(),
                std::accumulate(kept.measures.total.begin(), kept.measures.total.end(), 0.0)});
}

}  // namespace cellproof
