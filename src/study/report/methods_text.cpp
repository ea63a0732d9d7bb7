#include "study/report/methods_text.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "study/doubts/doubts.hpp"
#include "study/report/phrases.hpp"
#include "study/stages/batch_correction.hpp"
#include "study/stages/cells.hpp"
#include "study/stages/markers.hpp"
#include "study/stages/names.hpp"
#include "study/stages/quality.hpp"
#include "study/stages/umap_layout.hpp"
#include "study/wording.hpp"

namespace cellproof {
namespace {

using doubts::field;

struct Paper {
    const char* authors;
    const char* place;
};

namespace papers {
constexpr Paper adjustedRand{"Hubert and Arabie 1985", "Comparing partitions. J Classif 2:193."};
constexpr Paper harmony{"Korsunsky et al. 2019",
                        "Fast, sensitive and accurate integration of single-cell data with Harmony. "
                        "Nat Methods 16:1289."};
constexpr Paper harmony2{"Patikas et al. 2026",
                         "Integration of large, complex single-cell datasets with Harmony2. "
                         "bioRxiv, doi:10.64898/2026.03.16.711825."};
constexpr Paper icim{"Li et al. 2017",
                     "Classifying Drosophila olfactory projection neuron subtypes by single-cell RNA sequencing. "
                     "Cell 171:1206."};
constexpr Paper leiden{"Traag et al. 2019",
                       "From Louvain to Leiden: guaranteeing well-connected communities. Sci Rep 9:5233."};
constexpr Paper propeller{"Phipson et al. 2022",
                          "propeller: testing for differences in cell type proportions in single cell data. "
                          "Bioinformatics 38:4720."};
constexpr Paper scanpy{"Wolf et al. 2018",
                       "SCANPY: large-scale single-cell gene expression data analysis. Genome Biol 19:15."};
constexpr Paper seurat{"Satija et al. 2015",
                       "Spatial reconstruction of single-cell gene expression data. Nat Biotechnol 33:495."};
constexpr Paper silhouette{"Rousseeuw 1987",
                           "Silhouettes: a graphical aid to the interpretation and validation of cluster analysis. "
                           "J Comput Appl Math 20:53."};
constexpr Paper tsne{"van der Maaten and Hinton 2008", "Visualizing data using t-SNE. J Mach Learn Res 9:2579."};
constexpr Paper umap{"McInnes et al. 2018",
                     "UMAP: uniform manifold approximation and projection for dimension reduction. arXiv:1802.03426."};
constexpr Paper voom{"Law et al. 2014",
                     "voom: precision weights unlock linear model analysis tools for RNA-seq read counts. "
                     "Genome Biol 15:R29."};
constexpr Paper zheng{"Zheng et al. 2017",
                      "Massively parallel digital transcriptional profiling of single cells. Nat Commun 8:14049."};
}  // namespace papers

class MethodsWriter {
public:
    MethodsWriter(const Study& study, const Json& summary) : study_(study), plan_(study.plan()), summary_(summary) {}

    MethodsText write() {
        cells();
        genes();
        components();
        sweeps();
        maps();
        otherMethods();
        groups();
        conditions();
        scoring();
        std::ranges::sort(text_.references, {}, lowerCase);
        return text_;
    }

private:
    void say(const std::string& sentence) { text_.paragraph += (text_.paragraph.empty() ? "" : " ") + sentence + "."; }

    std::string cite(const Paper& paper) {
        text_.references.push_back(std::string(paper.authors) + ". " + paper.place);
        return paper.authors;
    }

    std::string setting(std::string_view pointer) const { return settingText(plan_.at(pointer)); }
    std::string counted(std::string_view pointer, std::string_view noun) const {
        return countOf(plan_.integer(pointer), noun);
    }

    std::string gateText(const Json& gate) const {
        return std::string(gate.at("action") == "keep" ? "fewer than " : "at least ") +
               settingText(gate.at("at_least")) + " of " + inQuotes(gate.at("genes")) + " above a log2(CPM + 1) of " +
               settingText(gate.at("above"));
    }

    void cells() {
        const Survey& survey = study_.survey();
        const auto available = std::ssize(survey.cellIds);
        say("We analysed " + countOf(available, study_.input().simulated ? "simulated cell" : "cell") + " and " +
            countOf(survey.genes.count(), "gene") + " from " + countOf(std::ssize(survey.sampleOf.levels), "sample") +
            " with Cellproof (plan " + inQuotes(setting("/name")) + ", seed " + setting("/seed") + ")");
        const auto* kept = study_.find<Cells>();
        if (kept == nullptr) return;
        if (std::ranges::any_of(survey.samples, [](const SampleSurvey& sample) { return sample.droplets.has_value(); }))
            say("Cells were told from empty droplets by their total counts");
        if (const auto wanted = plan_.optionalInteger("/cells"); wanted && *wanted < available)
            say("A uniform sample of " + countOf(*wanted, "cell") + " was drawn");
        std::vector<std::string> filters;
        for (const FilterStep& step : kept->steps) {
            // Limits that no cell can break, as a plan without a filter has.
            const bool vacuous = step.removed.empty() && (step.setting == "empty" || plan_.at(step.setting) == 0 ||
                                                          step.reason.starts_with("more than 100%"));
            if (vacuous) continue;
            const bool gate = step.setting.starts_with("/filter/gates/");
            filters.push_back((gate ? gateText(plan_.at(step.setting)) : step.reason) + " (" +
                              countOf(std::ssize(step.removed), "cell") + ")");
        }
        say(filters.empty() ? "No cell was filtered out"
                            : "We set aside, in this order, cells with " + listOf(filters, filters.size()) +
                                  ", which left " + withCommas(kept->count()));
        if (!followsQualityRules(study_, kept->steps)) return;
        if (const auto rich = std::ssize(study_.get<Quality>().mitochondrialExceptions(study_).healthy); rich > 0) {
            say("The mitochondrial limit was waived for " + countOf(rich, "cell") +
                " whose share was usual among similar cells, and whose other counts were not depleted");
        }
    }

    std::string geneSource() {
        const std::string source = setting("/genes/source");
        if (source == "list") return "from a given list";
        std::string text = source == "icim" ? "by iterative clustering (ICIM; " + cite(papers::icim) + ")"
                           : setting("/genes/recipe") == "variance" ? "by the variance of their logged values"
                           : setting("/genes/recipe") == "zheng"
                               ? "by normalised dispersion (" + cite(papers::zheng) + ")"
                               : "by normalised dispersion (" + cite(papers::seurat) + ")";
        std::vector<std::string> limits;
        if (!plan_.at("/genes/learn/column").is_null()) limits.push_back(inQuotes(setting("/genes/learn/column")));
        if (!plan_.at("/genes/learn/gates").empty()) limits.emplace_back("marker gates");
        if (!plan_.at("/genes/learn/cells").is_null())
            limits.push_back("a uniform sample of at most " + counted("/genes/learn/cells", "cell"));
        return limits.empty() ? text : text + ", on cells selected by " + listOf(limits);
    }

    void genes() {
        if (!summary_.contains("selected_genes")) return;
        const std::string recipe = setting("/genes/recipe");
        const bool counts = study_.survey().values == ValueKind::counts;
        if (study_.survey().values == ValueKind::logged) say("The logarithm of the input was undone");
        if (plan_.integer("/genes/min_cells") > 1)
            say("Genes detected in fewer than " + counted("/genes/min_cells", "cell") + " were ignored");
        say(!counts           ? "The values were normalised already, and were not normalised again"
            : recipe == "cpm" ? "Each cell was scaled to counts per million"
                              : "Each cell was scaled to the median total count");
        say("We chose " + countOf(summary_.at("selected_genes").get<int>(), "gene") + " " + geneSource());
        if (recipe == "zheng") {
            say(std::string(counts ? "Cells were normalised again on these genes, and values" : "Values") +
                " were transformed to ln(1 + x) and scaled to unit variance");
        } else {
            say(recipe == "cpm"
                    ? "Values were transformed to log2(1 + x)"
                    : "Values were transformed to ln(1 + x), following Scanpy (" + cite(papers::scanpy) + ")");
        }
    }

    void components() {
        if (!summary_.contains("variance_ratio")) return;
        say("Cells were compared on " + countOf(std::ssize(summary_.at("variance_ratio")), "principal component"));
        if (!correctsBatches(study_)) return;
        const int batches = batchesOf(study_, study_.get<Cells>().origin).partition.clusters();
        if (batches < 2) return;
        say("These were corrected for the " + withCommas(batches) + " batches of " +
            inQuotes(setting("/batches/column")) + " with Harmony (theta " + setting("/batches/diversity") + ", " +
            counted("/batches/rounds", "round") + "; " + cite(papers::harmony) +
            "), using the diversity and ridge penalties of Harmony2 (" + cite(papers::harmony2) +
            ") and a first round on batch-centred components");
    }

    void sweeps() {
        const auto span = [](const Json& sweep, const char* name) {
            const std::string first = settingText(sweep.front().at(name));
            return sweep.size() == 1 ? first : first + " to " + settingText(sweep.back().at(name));
        };
        const Json &kmeans = field(summary_, "sweeps", "kmeans"), &leiden = field(summary_, "sweeps", "leiden");
        std::vector<std::string> choices;
        if (!kmeans.empty()) {
            say("We ran k-means at k = " + span(kmeans, "k") + ", keeping the tightest of " +
                counted("/kmeans/starts", "k-means++ start"));
            if (plan_.text("/kmeans/search") == "condensed") {
                say("The starts ran on small groups of similar cells, and the best results were improved by relocating "
                    "centres, then refined on all cells");
            }
            choices.push_back("k = " + settingText(summary_.at("chosen_k")));
        }
        if (!leiden.empty()) {
            say("Leiden clustering (" + cite(papers::leiden) + ") ran for " +
                counted("/leiden/iterations", "iteration") + " on a graph of " + withCommas(neighbours()) +
                " nearest neighbours, at resolution " + span(leiden, "resolution") +
                (leiden.size() > 1 ? " in steps of " + setting("/leiden/step") : ""));
            if (const Json& chosen = field(summary_, "chosen_resolution"); !chosen.is_null())
                choices.push_back("resolution " + settingText(chosen));
        }
        if (choices.empty()) return;
        const int judged = std::min(plan_.integer("/silhouette/cells"), summary_.at("cells").get<int>());
        say("The highest mean silhouette (" + cite(papers::silhouette) + ") on " + countOf(judged, "cell") + " chose " +
            listOf(choices));
        if (study_.partition("kmeans_told"))
            say("We also ran k-means at the expected k = " + settingText(summary_.at("told_k")));
        if (!field(summary_, "stability").empty())
            say("The chosen clusterings were repeated from " + counted("/stability/reruns", "other random seed"));
    }

    int neighbours() const { return std::min(plan_.integer("/neighbours/count"), summary_.at("cells").get<int>()); }

    void maps() {
        if (const Json& umap = field(summary_, "umap"); !umap.is_null()) {
            say("Cells were drawn with UMAP (minimum distance " +
                settingText(umapOptions(plan_, summary_.at("cells")).minDistance) + ", spread " +
                setting("/umap/spread") + ", " + settingText(umap.at("epochs_done")) + " epochs; " +
                cite(papers::umap) + ")");
        }
        if (const Json& tsne = field(summary_, "tsne"); !tsne.is_null()) {
            say("A t-SNE (" + cite(papers::tsne) + ") used " +
                (tsne.at("distance") == "correlation" ? "1 − Pearson correlation over the chosen genes"
                                                      : "Euclidean distance on the components") +
                ", perplexity " + settingText(tsne.at("perplexity")) + ", early exaggeration " +
                setting("/tsne/exaggeration") + " and " + settingText(tsne.at("iterations_done")) + " iterations");
        }
    }

    void otherMethods() {
        std::vector<std::string> methods;
        for (const Json& method : field(summary_, "methods")) {
            if (method.at("refused") == true) continue;
            std::string used;
            for (const auto& item : method.at("settings").items())
                used += (used.empty() ? "" : ", ") + item.key() + " " + settingText(item.value());
            std::ranges::replace(used, '_', ' ');
            if (!method.at("sampled").is_null()) used += ", fitted on " + settingText(method.at("sampled")) + " cells";
            methods.push_back(method.at("title").get<std::string>() + " (" + used + ")");
        }
        if (methods.empty()) return;
        const Json& on = summary_.at("method_input").at("on");
        say(std::string("On the ") +
            (on == "tsne"   ? "t-SNE"
             : on == "umap" ? "UMAP"
                            : "components") +
            " we compared " + listOf(methods, methods.size()));
    }

    void groups() {
        if (summary_.contains("supported")) {
            say("To choose the number of groups without labels, cells were cut into " +
                countOf(summary_.at("supported").at("pieces").get<int>(), "piece") +
                " by Leiden on the locally whitened, unit-length components, and pieces were merged until every split "
                "met Cellproof's rules for strength (setting " +
                setting("/supported/strength") + ") and for support from the genes' counts");
        }
        if (const Partition* shown = study_.partition("recommended")) {
            say("We report " + countOf(shown->clusters(), "cluster") + " (" + doubts::titleOf(summary_, "recommended") +
                ")");
        }
        const auto edits = std::ranges::count_if(field(summary_, "edits"),
                                                 [](const Json& edit) { return edit.at("skipped").is_null(); });
        if (edits > 0) {
            say("We then merged, split or reclustered groups in " + countOf(edits, "edit") + ", which gave " +
                countOf(study_.partition("curated")->clusters(), "group"));
        }
        if (study_.find<Markers>()) {
            say("Markers were ranked by the Wilcoxon rank-sum test of each cluster against all other cells, without a "
                "correction for ties");
        }
        if (const Json& panel = field(summary_, "panel"); !panel.is_null())
            say("Clusters were named by rule from the marker panel " + inQuotes(panel));
        if (const auto* names = study_.find<Names>()) {
            const auto hasOwn = [](const Names::OfPartition& named) {
                return std::ranges::any_of(named.own, [](const std::string& name) { return !name.empty(); });
            };
            if (std::ranges::any_of(names->named, hasOwn)) say("Some clusters carry names that we gave ourselves");
        }
    }

    void conditions() {
        const Json& compared = field(summary_, "conditions");
        if (!compared.contains("types")) return;
        const bool byDonor = !plan_.at("/conditions/donor").is_null();
        say("To compare " + inQuotes(compared.at("treated")) + " with " + inQuotes(compared.at("control")) +
            ", counts were summed by cell type and " +
            inQuotes(setting(byDonor ? "/conditions/donor" : "/conditions/replicate")) +
            (compared.at("paired") == true ? ", paired by " + inQuotes(setting("/conditions/donor")) : "") +
            "; where replicates sufficed, genes were tested as in voom (" + cite(papers::voom) +
            "), with fold changes centred on the unchanged genes, and proportions as in propeller (" +
            cite(papers::propeller) + ")");
    }

    void scoring() {
        std::vector<std::string> keys;
        for (const auto& key : field(summary_, "scores").items()) keys.push_back(inQuotes(key.key()));
        if (!keys.empty()) {
            say("The labels (" + listOf(keys, keys.size()) + ") were withheld from every step above");
            say("Agreement with them is the adjusted Rand index (" + cite(papers::adjustedRand) +
                "), with p-values from " + counted("/scoring/permutations", "label permutation") +
                " and 95% intervals from " + counted("/scoring/resamples", "bootstrap resample") + " of the cells");
            if (study_.partition("baseline_chosen"))
                say(std::string("The technical baseline is k-means on log total counts") +
                    (study_.get<Cells>().measures.mitochondrialGenes > 0
                         ? ", log genes detected and mitochondrial share"
                         : " and log genes detected"));
        }
        if (study_.exploratory()) {
            say("The analysis was changed after the labels were seen, so its results are exploratory");
        } else if (study_.frozen()) {
            say(std::string("The analysis was frozen") + (study_.keyOpen() ? " before the labels were opened" : "") +
                " (SHA-256 " + study_.freezeRecord()->hash() + ")");
        }
    }

    const Study& study_;
    const Plan& plan_;
    const Json& summary_;
    MethodsText text_;
};

}  // namespace

MethodsText describeMethods(const Study& study, const Json& summary) {
    return MethodsWriter(study, summary).write();
}

}  // namespace cellproof
