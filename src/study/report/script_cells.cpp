#include "study/report/script_cells.hpp"

#include <algorithm>
#include <cmath>

#include "study/stages/cells.hpp"
#include "study/stages/gene_lists.hpp"
#include "study/stages/loaded.hpp"
#include "study/stages/quality.hpp"

namespace cellproof {
namespace {

constexpr const char* readingFunctions = R"py(

def is_sample(path):
    if path.is_dir():
        return any(path.glob("matrix.mtx*"))
    return path.suffix in (".h5ad", ".h5", ".loom")


def read(path):
    if path.is_dir():
        sample = sc.read_10x_mtx(path, make_unique=False)
    elif path.suffix == ".h5":
        sample = sc.read_10x_h5(path)
    elif path.suffix in (".h5ad", ".loom"):
        sample = sc.read(path)
    else:
        table = pd.read_csv(path, sep="," if ".csv" in path.suffixes else "\t", index_col=0)
        table = table.loc[~table.index.astype(str).str.startswith("__")]  # HTSeq's totals are not genes.
        sample = ad.AnnData(table if len(table.columns) == GENES else table.T)
    if LAYER == "raw":
        sample = sample.raw.to_adata()
    elif LAYER.removeprefix("layers/") in sample.layers and LAYER != "X":
        sample.X = sample.layers[LAYER.removeprefix("layers/")]
    if "feature_types" in sample.var:
        sample = sample[:, sample.var["feature_types"] == "Gene Expression"]
    counts = csr_matrix(sample.X, dtype=np.float64)
    counts.eliminate_zeros()
    sample = ad.AnnData(counts, obs=sample.obs[[]], var=sample.var.assign(symbol=sample.var_names))
    sample.var_names_make_unique()
    return sample


def genes(symbols):
    """A mask of the genes at these places in the input."""
    names = data.var.set_index("place").loc[list(symbols)].astype(str).to_numpy()
    for symbol, known_as in zip(symbols.values(), names):
        if symbol not in known_as:
            sys.exit(f"The gene {symbol!r} is not where Cellproof had it. Give the same input.")
    return data.var["place"].isin(list(symbols)).to_numpy()


def row_sums(matrix):
    return np.asarray(matrix.sum(axis=1)).ravel()


if len(sys.argv) < 2:
    sys.exit(__doc__)
paths = [Path(argument) for argument in sys.argv[1:]]
if len(paths) == 1 and paths[0].is_dir() and not is_sample(paths[0]):
    paths = [path for path in sorted(paths[0].rglob("*")) if is_sample(path)]
samples = [read(path) for path in paths])py";

constexpr const char* poolingCode = R"py(shapes = [sample.shape for sample in samples]
if sum(cells for cells, _ in shapes) != sum(CELLS) or any(count != GENES for _, count in shapes):
    sys.exit(f"Cellproof read {CELLS} cells and {GENES} genes, but Scanpy finds {shapes}. See the top of this script.")
data = ad.concat(samples, merge="first", index_unique="_" if len(samples) > 1 else None)
data.obs["sample"] = np.repeat(np.arange(len(CELLS)), CELLS)
data.obs["place"] = np.arange(data.n_obs)
data.var["place"] = np.arange(data.n_vars))py";

Json ascendingPlaces(std::vector<int> places) {
    std::ranges::sort(places);
    return places;
}

void scriptReading(Python& script, const Study& study) {
    const Survey& survey = study.survey();
    std::vector<int> sizes, thresholds;
    for (const SampleSurvey& sample : survey.samples) {
        sizes.push_back(sample.cells);
        thresholds.push_back(sample.droplets ? sample.droplets->threshold : 0);
    }
    const auto layer = std::ranges::find(survey.guesses, "layer", &Guess::name);
    script.add("\n# Reading\nCELLS = $  # In each sample.\nGENES = $\nLAYER = $",
               {sizes, survey.genes.count(), layer == survey.guesses.end() ? "X" : layer->value});
    script.add(readingFunctions);
    if (std::ranges::max(thresholds) > 0) {
        script.add(R"py(# Barcodes with fewer counts are empty droplets.
samples = [sample[row_sums(sample.X) >= fewest] for sample, fewest in zip(samples, $)])py",
                   {thresholds});
    }
    script.add(poolingCode);
    if (survey.values == ValueKind::logged)
        script.add("data.X.data = np.expm1(data.X.data * np.log($))  # The input is logged.", {survey.logBase});
    if (const std::vector<int>& origin = study.get<Loaded>().origin; origin.size() < survey.cellIds.size()) {
        script.add(R"py(
# No Scanpy equivalent: Cellproof's own random stream drew this uniform sample.
data = data[data.obs["place"].isin($)].copy())py",
                   {ascendingPlaces(origin)});
    }
}

void scriptThresholds(Python& script, const Study& study) {
    script.add(R"py(
# Filtering cells
mitochondrial = genes($)
data.obs["total"] = row_sums(data.X)
data.obs["genes"] = data.X.getnnz(axis=1)
data.obs["mitochondrial"] = (100 * row_sums(data.X[:, mitochondrial]) / data.obs["total"]).fillna(0)
keep = data.obs["genes"] > 0)py",
               {genesByPlace(study, findMitochondrialGenes(study.survey().genes))});
    for (std::size_t place = 0; place < qualityRules.size(); ++place) {
        const std::vector<double>& limits = study.get<Quality>().outcomes[place].limits;
        if (limits.empty()) continue;
        const std::string test = std::string("keep &= data.obs[$] ") + (qualityRules[place].upper ? "<= " : ">= ");
        if (limits.size() == 1) {
            script.add(test + "$", {qualityRules[place].measure, limits.front()});
        } else {
            script.add(test + R"(np.array($)[data.obs["sample"]])", {qualityRules[place].measure, limits});
        }
    }
}

void scriptGate(Python& script, const Study& study, const Json& gate) {
    const GeneList list = readGeneList(gate.at("genes").get<std::string>(), GeneIndex(study.survey().genes));
    script.add("# A marker gate, in log2(CPM + 1).\nvalues = data.X[:, genes($)].toarray()",
               {genesByPlace(study, list.genes)});
    if (study.survey().values == ValueKind::counts)
        script.add(R"(values *= (1e6 / data.obs["total"].where(keep)).fillna(0).to_numpy()[:, None])");
    script.add(std::string("keep &= (values > 2**$ - 1).sum(axis=1) ") + (gate.at("action") == "keep" ? ">= $" : "< $"),
               {gate.at("above"), gate.at("at_least")});
}

}  // namespace

Json genesByPlace(const Study& study, std::span<const int> genes) {
    Json symbols = Json::object();
    for (const int gene : genes) symbols[std::to_string(gene)] = study.survey().genes.symbols[gene];
    return symbols;
}

void scriptCells(Python& script, const Study& study) {
    scriptReading(script, study);
    scriptThresholds(script, study);
    for (const FilterStep& step : study.get<Cells>().steps) {
        if (step.setting.starts_with("/filter/gates/")) scriptGate(script, study, study.plan().at(step.setting));
        if (step.setting != "/filter/max_doublet_score") continue;
        std::vector<int> places;
        for (const int cell : step.removed) places.push_back(study.get<Loaded>().origin[cell]);
        script.add(R"py(# No Scanpy equivalent: Cellproof's doublet score is above $ in these cells.
keep &= ~data.obs["place"].isin($))py",
                   {study.plan().at(step.setting), ascendingPlaces(places)});
    }
    const std::vector<int>& kept = study.get<Cells>().origin;
    std::int64_t sum = 0;
    for (const int place : kept) sum += place;
    script.add(R"py(data = data[keep].copy()
if (data.n_obs, data.obs["place"].sum()) != ($, $):
    sys.exit("These are not the cells that Cellproof kept. Give the same input, with the samples in the same order."))py",
               {kept.size(), sum});
}

}  // namespace cellproof
