#include "features/reading/reading.hpp"

namespace cellproof {
namespace {

/// Gene tables that differ in more places would be most of the script.
constexpr std::size_t mostFeatureRuns = 300;

constexpr const char* readingFunctions = R"py(ARCHIVES = {".tar", ".tgz", ".zip"}


def give_up(reason):
    sys.exit(f"{reason} Give the same input as Cellproof had, or else the study's result.h5ad.")


def row_sums(matrix):
    return np.asarray(matrix.sum(axis=1)).ravel()


def opened(path):
    """The first bytes tell the compression, because names often do not."""
    with open(path, "rb") as file:
        start = file.read(6)
    openers = {b"\x1f\x8b": gzip.open, b"BZh": bz2.open, b"\xfd7zXZ": lzma.open}
    return next((opener for magic, opener in openers.items() if start.startswith(magic)), open)(path, "rb")


def read_table(path, **options):
    separator = "," if ".csv" in path.suffixes else "\t"
    return pd.read_csv(opened(path), sep=separator, keep_default_na=False, **options)


def read_matrix(path):
    """The counts as cells by features, the cells' names, and a table of names for the features."""
    if ".mtx" in path.suffixes:
        prefix = path.name.partition("matrix.mtx")[0]
        patterns = [f"{glob.escape(prefix)}{kind}.tsv*" for kind in ("barcodes", "features", "genes")]
        tables = [file for pattern in patterns for file in path.parent.glob(pattern)]
        barcodes, names = (read_table(table, header=None, dtype=str) for table in tables[:2])
        counts = mmread(io.BytesIO(opened(path).read()))
        counts = counts.T if counts.shape[0] == len(names) else counts
        return counts, barcodes[0], names.set_index(names.columns[:2][-1])
    if path.suffix == ".h5":
        sample = sc.read_10x_h5(path, gex_only=False)
    elif path.suffix in (".h5ad", ".loom"):
        sample = sc.read(path)
    else:
        table = read_table(path, index_col=0).select_dtypes("number")
        table = table.loc[~table.index.astype(str).str.startswith("__")]  # HTSeq's totals are not genes.
        table = table.T if table.shape[::-1] in SHAPES else table
        return table.to_numpy(), table.index, pd.DataFrame(index=table.columns)
    if LAYER == "raw":
        return sample.raw.X, sample.obs_names, sample.raw.var
    counts = sample.X if LAYER == "X" else sample.layers.get(LAYER.removeprefix("layers/"), sample.X)
    return counts, sample.obs_names, sample.var


def as_cells(counts, barcodes, names):
    """Names need not be unique, so each gene keeps all of its own as one text."""
    symbols = names.index.astype(str)
    known_as = [" ".join(map(str, row)) for row in names.itertuples()]
    cells = ad.AnnData(csr_matrix(counts, dtype=np.float64), var=dict(symbol=symbols, known_as=known_as))
    cells.X.eliminate_zeros()
    cells.obs["place"], cells.var["place"] = np.arange(cells.n_obs), np.arange(cells.n_vars)
    cells.obs_names = ad.utils.make_index_unique(pd.Index([str(barcode) for barcode in barcodes]))
    cells.var_names = ad.utils.make_index_unique(pd.Index(list(symbols)))
    return cells


def matrices_in(path):
    """All that can be read in a file, a folder or an archive."""
    if path.is_dir():
        files = sorted(file for file in path.rglob("[!.]*") if file.is_file())
        likely = [file for file in files if {".mtx", ".h5", ".h5ad", ".loom", *ARCHIVES} & {*file.suffixes}]
        return [matrix for file in likely or files for matrix in matrices_in(file)]
    try:
        if not ARCHIVES & {*path.suffixes}:
            return [as_cells(*read_matrix(path))]
        with TemporaryDirectory() as folder:
            shutil.unpack_archive(path, folder, **({} if path.suffix == ".zip" else {"filter": "data"}))
            return matrices_in(Path(folder))
    except (ValueError, KeyError, OSError) as error:
        print(f"Passed over {path}: {error}", file=sys.stderr)
        return []


def read_files(paths):
    """Takes for each of SHAPES the first matrix that has it."""
    if FEATURES is None:
        give_up("Cellproof joined gene tables that differ in many places, which this script does not repeat.")
    found = [matrix for path in paths for matrix in matrices_in(path)]
    parts, barcodes, names = [], [], np.full((GENES, 2), "", dtype=object)
    for shape, runs, fewest in zip(SHAPES, FEATURES, FEWEST_COUNTS):
        shapes = [part.shape for part in found]
        if shape not in shapes:
            give_up(f"Cellproof read a matrix of {shape} barcodes and features, but those here have {shapes}.")
        part = found.pop(shapes.index(shape))
        features, places = (np.concatenate([np.arange(run[i], run[i] + run[2]) for run in runs]) for i in (0, 1))
        counts = part.X @ csr_matrix((np.ones(len(places)), (features, places)), shape=(shape[1], GENES))
        is_cell = row_sums(counts) >= fewest
        parts.append(counts[is_cell])
        barcodes.extend(part.obs_names[is_cell])
        names[places[::-1]] = part.var[["symbol", "known_as"]].to_numpy()[features[::-1]]
    return as_cells(vstack(parts), barcodes, pd.DataFrame(names).set_index(0))


def read_result(path):
    result = ad.read_h5ad(path)
    return as_cells(result.X, result.obs_names, result.var.set_index("gene_symbols"))

)py";

/// Each run is a first feature of the file, the gene that it is, and a length.
Json featureRuns(const SampleSurvey& sample, int genes) {
    std::vector<std::array<int, 3>> runs;
    if (sample.geneOfFeature.empty()) runs.push_back({0, 0, genes});
    for (int feature = 0; feature < std::ssize(sample.geneOfFeature); ++feature) {
        const int gene = sample.geneOfFeature[feature];
        if (gene == unassigned) continue;
        const bool continues =
            !runs.empty() && runs.back()[0] + runs.back()[2] == feature && runs.back()[1] + runs.back()[2] == gene;
        if (!continues) runs.push_back({feature, gene, 0});
        ++runs.back()[2];
    }
    return runs;
}

}  // namespace

void scriptReading(Script& script, const Files& files, const Loaded& loaded) {
    const int genes = files.genes().count();
    Json shapes, features, thresholds;
    bool repeatable = true;
    for (const SampleSurvey& sample : files.matrices()) {
        shapes.push_back(Json::array({sample.droplets ? sample.droplets->barcodes : sample.cells,
                                      sample.geneOfFeature.empty() ? genes : std::ssize(sample.geneOfFeature)}));
        features.push_back(featureRuns(sample, genes));
        repeatable = repeatable && features.back().size() <= mostFeatureRuns;
        thresholds.push_back(sample.droplets ? sample.droplets->threshold : 0);
    }
    const Guess* layer = itemWith(files.guesses(), &Guess::name, "layer");
    script.add(R"py(
# Reading
SHAPES = [tuple(shape) for shape in $]  # The barcodes and features of each matrix.
FEATURES = $  # Those that are genes, as runs of [first feature, first gene, length].
FEWEST_COUNTS = $  # Barcodes with fewer are empty droplets.
GENES = $
LAYER = $)py",
               {shapes, repeatable ? features : Json(), thresholds, genes, layer ? layer->value : "X"});
    script.add(readingFunctions);
    script.add("def read_input(paths):\n    data = read_files(paths)");
    if (files.values() == ValueKind::logged)
        script.add("    data.X.data = np.expm1(data.X.data * np.log($))  # The input is logged.", {files.logBase()});
    if (std::vector<int> origin = loaded.origin; origin.size() < files.cells()) {
        std::ranges::sort(origin);
        script.add(R"py(    # No Scanpy equivalent: Cellproof's own random stream drew this uniform sample.
    data = data[data.obs["place"].isin($)].copy())py",
                   {origin});
    }
    script.add(R"py(    return data


def without_spike_ins(data):
    data.X.data[np.isin(data.X.indices, $)] = 0
    data.X.eliminate_zeros()
    return data)py",
               {loaded.spikeIns});
}

}  // namespace cellproof
