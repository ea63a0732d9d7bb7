#include "features/genes/genes.hpp"

namespace cellproof {
namespace {

std::string howGenesWereChosen(MethodsText& text, const GeneSettings& settings, const LearningSettings& learning,
                               const FoundGenes* found) {
    if (settings.source() == "list") return "from a given list";
    std::string how = found ? found->howFound(text) : "by the variance of their logged values";
    if (found == nullptr && settings.recipe() != "variance") {
        how = "by normalised dispersion (" +
              (settings.recipe() == "zheng"
                   ? text.cite(
                         "Zheng et al. 2017",
                         "Massively parallel digital transcriptional profiling of single cells. Nat Commun 8:14049.")
                   : text.cite("Satija et al. 2015",
                               "Spatial reconstruction of single-cell gene expression data. Nat Biotechnol 33:495.")) +
              ")";
    }
    Texts limits;
    if (learning.column()) limits.push_back(inQuotes(*learning.column()));
    if (!learning.gates().empty()) limits.emplace_back("marker gates");
    if (learning.cells()) limits.push_back("a uniform sample of at most " + countOf(*learning.cells(), "cell"));
    return limits.empty() ? how : how + ", on cells selected by " + listOf(limits);
}

void sayGenes(MethodsText& text, const Source& source, const GeneSettings& settings, const LearningSettings& learning,
              const FoundGenes* found, const GeneChoice& choice) {
    const std::string& recipe = settings.recipe();
    if (source.values() == ValueKind::logged) text.say("The logarithm of the input was undone");
    if (settings.minCells() > 1)
        text.say("Genes detected in fewer than " + countOf(settings.minCells(), "cell") + " were ignored");
    if (const auto ignored = std::ssize(settings.options(source).ignored); ignored > 0) {
        Texts kinds = settings.excludedClasses();
        for (std::string& kind : kinds) std::ranges::replace(kind, '_', '-');
        if (!settings.exclude().empty()) kinds.emplace_back("listed");
        text.say("We kept " + countOf(ignored, "gene") + " out of the clustering (" + listOf(kinds, kinds.size()) +
                 ")");
    }
    text.say(!source.hasCounts() ? "The values were normalised already, and were not normalised again"
             : recipe == "cpm"   ? "Each cell was scaled to counts per million"
                                 : "Each cell was scaled to the median total count");
    text.say("We chose " + countOf(choice.features.count(), "gene") + " " +
             howGenesWereChosen(text, settings, learning, found));
    if (recipe == "cpm") return text.say("Values were transformed to log2(1 + x)");
    if (recipe == "zheng") {
        return text.say(
            std::string(source.hasCounts() ? "Cells were normalised again on these genes, and values" : "Values") +
            " were transformed to ln(1 + x) and scaled to unit variance");
    }
    text.say("Values were transformed to ln(1 + x), following Scanpy (" +
             text.cite("Wolf et al. 2018",
                       "SCANPY: large-scale single-cell gene expression data analysis. Genome Biol 19:15.") +
             ")");
}

/// Empty if Scanpy chooses the same genes.
std::string whyGenesAreListed(const GeneSettings& settings, const LearningSettings& learning) {
    if (settings.source() == "icim") return "No Scanpy equivalent: ICIM found these genes.";
    if (settings.source() == "list") return "Your own list of genes.";
    if (learning.cells() || learning.column() || !learning.gates().empty())
        return "No Scanpy equivalent: these variable genes were chosen on a part of the cells.";
    if (settings.recipe() == "zheng")
        return "The variable genes of recipe_zheng17. They are listed because Scanpy's rounding often loses the last.";
    return "";
}

void scriptGenes(Script& script, const Source& source, const GeneSettings& settings, const LearningSettings& learning,
                 const GeneChoice& choice) {
    const std::string &recipe = settings.recipe(), why = whyGenesAreListed(settings, learning);
    const bool counts = source.hasCounts();
    script.add("\n# Choosing genes\ncounts = data.copy()");
    if (!why.empty()) {
        script.add("# " + why + "\ndata.var[\"chosen\"] = genes(data, $)",
                   {genesByPlace(source.genes(), choice.features.genes)});
    }
    script.add("data.var[\"common\"] = data.X.getnnz(axis=0) >= $", {settings.minCells()});
    if (const std::vector<int> ignored = settings.options(source).ignored; !ignored.empty())
        script.add(R"(data.var["common"] &= ~genes(data, $)  # Kept out of the clustering.)",
                   {genesByPlace(source.genes(), ignored)});
    if (counts && recipe == "cpm") {
        script.add("sc.pp.normalize_total(data, target_sum=1e6)");
    } else if (counts) {
        script.add(R"py(

def normalise_to_median(totals):
    factors = np.divide(np.median(totals[totals > 0]), totals, out=np.zeros_like(totals), where=totals > 0)
    data.X = csr_matrix(data.X.multiply(factors[:, None]))


normalise_to_median(row_sums(data.X[:, data.var["common"].to_numpy()])))py");
    }
    if (why.empty() && recipe == "variance") {
        script.add(R"py(logged = data.X.log1p()
variance = np.ravel(logged.power(2).mean(axis=0)) - np.ravel(logged.mean(axis=0)) ** 2
variance = pd.Series(variance, data.var_names)[data.var["common"].to_numpy() & (variance > 0)]
data.var["chosen"] = data.var_names.isin(variance.nlargest($, keep="all").index))py",
                   {settings.count()});
    } else if (why.empty()) {
        script.add(R"py(logged = sc.pp.log1p(data[:, data.var["common"]].copy(), copy=True)
sc.pp.highly_variable_genes(logged, flavor="seurat", n_top_genes=$, n_bins=20, subset=True)
data.var["chosen"] = data.var_names.isin(logged.var_names))py",
                   {settings.count()});
    }
    script.add(R"(data = data[:, data.var["chosen"]].copy())");
    if (recipe == "zheng" && counts) script.add("normalise_to_median(row_sums(data.X))");
    script.add(recipe == "cpm" ? "sc.pp.log1p(data, base=2)" : "sc.pp.log1p(data)");
    if (recipe == "zheng") script.add("data.X = data.X.toarray()\nsc.pp.scale(data, max_value=None)");
}

std::string geneLines(const Source& source, const GeneChoice& choice) {
    std::string lines;
    for (const int gene : choice.features.genes) lines += source.genes().symbols[gene] + "\n";
    return lines;
}

}  // namespace

void addGeneTexts(Catalogue& catalogue) {
    catalogue.part(170, [](model::Summary& summary, const GeneChoice& choice) {
        summary.selectedGenes = choice.features.count();
    });
    catalogue.part(170, [](Tables& tables, const GeneChoice& choice) {
        tables.geneFlags.emplace_back("highly_variable", choice.features.genes);
    });
    catalogue.part(
        400, [](PageContents& page, const GeneChoice& choice) { appendAll(page.furtherGenes, choice.features.genes); });
    catalogue.part(0, [](UsedColumns& used, const LearningSettings& learning) {
        used.names.insert(learning.column().value_or(""));
    });
    catalogue.part(120, sayGenes);
    catalogue.part(120, scriptGenes);
    catalogue.file({.place = 80, .name = "genes.txt", .offer = "The genes that the clustering used", .shared = true},
                   geneLines);
}

}  // namespace cellproof
