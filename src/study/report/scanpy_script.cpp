#include "study/report/scanpy_script.hpp"

#include <algorithm>
#include <numeric>

#include "base/select.hpp"
#include "study/doubts/doubts.hpp"
#include "study/report/script_cells.hpp"
#include "study/stages/batch_correction.hpp"
#include "study/stages/cells.hpp"
#include "study/stages/gene_choice.hpp"
#include "study/stages/markers.hpp"
#include "study/stages/umap_layout.hpp"

namespace cellproof {
namespace {

using doubts::field;

constexpr const char* scriptPreamble = R"py("""A Cellproof study, repeated in Scanpy.

Usage: python analysis.py [INPUT...]

Without INPUT, it starts from the filtered counts in the result.h5ad beside it. That works for every study.
With INPUT, it also repeats the reading and filtering. INPUT is a Cell Ranger folder, an .h5, .h5ad or .loom file, or a
CSV or TSV table of numbers. Give several samples in order of name, or the folder or archive that holds them.
The result is written to analysis.h5ad. Needs: pip install scanpy igraph

Cells and components should match Cellproof's. Clusters and maps will be alike but not equal, as the random streams
differ. Not repeated here: stability reruns, the technical baseline, names, your edits of the groups, selections,
gene sets, the comparison of conditions, and the scores against a key.
"""

import bz2
import glob
import gzip
import io
import lzma
import shutil
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import anndata as ad
import h5py
import numpy as np
import pandas as pd
import scanpy as sc
from scipy.io import mmread
from scipy.sparse import csr_matrix, vstack
from sklearn import cluster, manifold, metrics, mixture
)py";

/// Empty if Scanpy chooses the same genes.
std::string whyGenesAreListed(const Plan& plan) {
    if (plan.text("/genes/source") == "icim") return "No Scanpy equivalent: ICIM found these genes.";
    if (plan.text("/genes/source") == "list") return "Your own list of genes.";
    if (!plan.at("/genes/learn/cells").is_null() || !plan.at("/genes/learn/column").is_null() ||
        !plan.at("/genes/learn/gates").empty())
        return "No Scanpy equivalent: these variable genes were chosen on a part of the cells.";
    if (plan.text("/genes/recipe") == "zheng")
        return "The variable genes of recipe_zheng17. They are listed because Scanpy's rounding often loses the last.";
    return "";
}

void scriptFeatures(Python& script, const Study& study) {
    const Plan& plan = study.plan();
    const std::string recipe = plan.text("/genes/recipe"), why = whyGenesAreListed(plan);
    const bool counts = study.survey().values == ValueKind::counts;
    script.add("\n# Choosing genes\ncounts = data.copy()");
    if (!why.empty()) {
        script.add("# " + why + "\ndata.var[\"chosen\"] = genes(data, $)",
                   {genesByPlace(study, study.get<GeneChoice>().features.genes)});
    }
    script.add("data.var[\"common\"] = data.X.getnnz(axis=0) >= $", {plan.at("/genes/min_cells")});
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
                   {plan.at("/genes/count")});
    } else if (why.empty()) {
        script.add(R"py(logged = sc.pp.log1p(data[:, data.var["common"]].copy(), copy=True)
sc.pp.highly_variable_genes(logged, flavor="seurat", n_top_genes=$, n_bins=20, subset=True)
data.var["chosen"] = data.var_names.isin(logged.var_names))py",
                   {plan.at("/genes/count")});
    }
    script.add(R"(data = data[:, data.var["chosen"]].copy())");
    if (recipe == "zheng" && counts) script.add("normalise_to_median(row_sums(data.X))");
    script.add(recipe == "cpm" ? "sc.pp.log1p(data, base=2)" : "sc.pp.log1p(data)");
    if (recipe == "zheng") script.add("data.X = data.X.toarray()\nsc.pp.scale(data, max_value=None)");
}

void scriptHarmony(Python& script, const Study& study) {
    const std::vector<int>& origin = study.get<Cells>().origin;
    const Batches batches = batchesOf(study, origin);
    if (batches.partition.clusters() < 2) return;
    std::vector<int> order(origin.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::sort(order, {}, [&](int cell) { return origin[cell]; });
    const auto [runBatches, runLengths] = runsOf(selectFrom(batches.partition.clusterOf, order));
    script.add(R"py(
# Correcting batches. Cellproof has the penalties of Harmony2, so this needs: pip install "harmonypy>=2"
import harmonypy

BATCH_COLUMN = $
batch_of = np.repeat($, $))py",
               {study.plan().at("/batches/column"), runBatches, runLengths});
    if (study.sealed()) {
        script.add(
            "if from_result and data.obs_names[0] == \"cell_1\":  # A sealed result is shuffled.\n    batch_of = $",
            {batches.partition.clusterOf});
    }
    script.add(R"py(data.obs["batch"] = pd.Categorical.from_codes(batch_of, $)
moved = data.obs["batch"].notna().to_numpy()  # A cell that is alone in its batch stays where it is.
scores = data.obsm["X_pca"][moved]
corrected = np.asarray(
    harmonypy.run_harmony(scores, data.obs[moved], "batch", theta=$, max_iter_harmony=$, random_state=SEED).Z_corr
)
data.obsm["X_pca"][moved] = corrected if corrected.shape == scores.shape else corrected.T  # Versions differ.)py",
               {batches.names, study.plan().at("/batches/diversity"), study.plan().at("/batches/rounds")});
}

Json settingsOfSweep(const Json& sweep, const char* setting) {
    Json values = Json::array();
    for (const Json& fit : sweep) values.push_back(fit.at(setting));
    return values;
}

void scriptKMeans(Python& script, const Plan& plan, const Json& summary) {
    script.add(R"py(
# Clustering
points = data.obsm["X_pca"]
judged = np.random.default_rng(SEED).permutation(data.n_obs)[:$]


def best_by_silhouette(columns):
    """Ties go to the first, and a single cluster is skipped."""
    scores = {}
    for column in columns:
        labels = data.obs[column].to_numpy()[judged]
        if 1 < len(set(labels)) < len(labels):
            scores[column] = round(metrics.silhouette_score(points[judged], labels), 4)
    print("Silhouettes:", scores)
    return data.obs[max(scores, key=scores.get, default=columns[0])]


def kmeans(values, k):
    fit = cluster.KMeans(k, init="k-means++", n_init=$, max_iter=300, tol=1e-4, random_state=SEED)
    return pd.Categorical(fit.fit_predict(values).astype(str))


ks = $
for k in ks:
    data.obs[f"kmeans:{k}"] = kmeans(points, k)
data.obs["kmeans_chosen"] = best_by_silhouette([f"kmeans:{k}" for k in ks])  # Cellproof chose k = $.)py",
               {plan.at("/silhouette/cells"), plan.at("/kmeans/starts"),
                settingsOfSweep(summary.at("sweeps").at("kmeans"), "k"), summary.at("chosen_k")});
    if (plan.text("/kmeans/search") == "condensed")
        script.add("# Cellproof ran its starts on condensed cells, which scikit-learn cannot, so groups may differ.");
    if (!summary.at("told_k").is_null())
        script.add(R"(data.obs["kmeans_told"] = kmeans(points, $))", {summary.at("told_k")});
}

void scriptGraphSteps(Python& script, const Plan& plan, const Json& summary) {
    const Json &leiden = field(summary, "sweeps", "leiden"), &umap = field(summary, "umap");
    if (leiden.empty() && umap.is_null()) return;
    script.add(R"(
sc.pp.neighbors(data, n_neighbors=$, use_rep="X_pca", metric="euclidean", random_state=SEED))",
               {std::min(plan.integer("/neighbours/count"), summary.at("cells").get<int>())});
    if (!leiden.empty()) {
        script.add(R"py(resolutions = $
for r in resolutions:
    sc.tl.leiden(data, resolution=r, key_added=f"leiden:{r:g}", flavor="igraph", n_iterations=$, random_state=SEED)
data.obs["leiden"] = best_by_silhouette([f"leiden:{r:g}" for r in resolutions])  # Cellproof chose $.)py",
                   {settingsOfSweep(leiden, "resolution"), plan.at("/leiden/iterations"),
                    field(summary, "chosen_resolution")});
    }
    if (!umap.is_null()) {
        const UmapOptions used = umapOptions(plan, summary.at("cells"));
        script.add("sc.tl.umap(data, min_dist=$, spread=$, maxiter=$, random_state=SEED)",
                   {used.minDistance, used.spread, used.epochs});
    }
}

void scriptTsne(Python& script, const Plan& plan, const Json& tsne) {
    const Json& rate = plan.at("/tsne/learning_rate");
    script.add(std::string(R"py(tsne = manifold.TSNE(
    metric=$, perplexity=$, early_exaggeration=$, learning_rate=$, max_iter=$, random_state=SEED
)
data.obsm["X_tsne"] = tsne.fit_transform()py") +
                   (tsne.at("distance") == "correlation" ? "data.to_df().to_numpy())" : "points)"),
               {tsne.at("distance"), tsne.at("perplexity"), plan.at("/tsne/exaggeration"),
                rate.is_null() ? Json("auto") : rate, std::max(250, tsne.at("iterations").get<int>())});
}

void scriptMethod(Python& script, const std::string& name, const Json& used) {
    const auto fit = [&](const std::string& model, std::initializer_list<Json> values) {
        script.add("data.obs[\"" + name + "\"] = pd.Categorical(" + model + ".fit_predict(space).astype(str))", values);
    };
    if (name == "hdbscan") {
        script.add("# scikit-learn counts the cell itself in min_samples.");
        fit("cluster.HDBSCAN(min_cluster_size=$, min_samples=$, copy=True)",
            {used.at("min_cluster_size"), used.at("min_samples").get<int>() + 1});
    } else if (name == "dbscan") {
        fit("cluster.DBSCAN(eps=$, min_samples=$)", {used.at("radius"), used.at("min_points")});
    } else if (name == "agglomerative") {
        script.add("# No equivalent: Cellproof cuts deeper until that many clusters have at least $ cells.",
                   {used.at("min_cluster_size")});
        fit("cluster.AgglomerativeClustering($, linkage=$, metric=$)",
            {used.at("clusters"), used.at("linkage"), used.at("distance")});
    } else if (name == "birch") {
        fit("cluster.Birch(n_clusters=$, threshold=$)", {used.at("clusters"), used.at("threshold")});
    } else if (name == "gaussian_mixture") {
        fit("mixture.GaussianMixture($, random_state=SEED)", {used.at("clusters")});
    } else if (name == "mean_shift") {
        fit("cluster.MeanShift(bandwidth=$)", {used.at("bandwidth")});
    } else if (name == "kmeans") {
        script.add(R"(data.obs["kmeans"] = kmeans(space, $))", {used.at("clusters")});
    }
}

void scriptMethods(Python& script, const Json& summary) {
    if (field(summary, "methods").empty()) return;
    const std::string on = summary.at("method_input").at("on");
    script.add("\n# Other methods. A distance that suited Cellproof's map may not suit this one.\nspace = data.obsm[$]",
               {on == "components" ? "X_pca" : "X_" + on});
    for (const auto& method : summary.at("methods").items()) {
        if (method.value().at("refused") == false) scriptMethod(script, method.key(), method.value().at("settings"));
    }
}

void scriptMarkers(Python& script, const Study& study, const Json& summary) {
    const std::string source = summary.at("partitions").at("recommended").at("same_as");
    script.add("\n# Markers");
    if (source.starts_with("supported:")) {
        script.add(
            R"py(# No Scanpy equivalent: the supported groups are in Cellproof's result.h5ad. Leiden stands in for them.
data.obs["recommended"] = data.obs["leiden"])py");
    } else {
        script.add(R"(data.obs["recommended"] = data.obs.get($, data.obs.get($, data.obs["kmeans_chosen"])))",
                   {study.plan().at("/recommended"), source});
    }
    script.add(R"py(counts.obs["recommended"] = data.obs["recommended"]
sc.pp.normalize_total(counts, target_sum=1e4)
sc.pp.log1p(counts)
sizes = counts.obs["recommended"].value_counts()
groups = list(sizes.index[sizes > 1])  # Scanpy cannot test a single cell.
sc.tl.rank_genes_groups(counts, "recommended", groups=groups, method="wilcoxon", tie_correct=False, n_genes=20)
data.uns["rank_genes_groups"] = counts.uns["rank_genes_groups"])py");
}

}  // namespace

std::string scanpyScript(const Study& study, const Json& summary) {
    const Plan& plan = study.plan();
    Python script;
    script.add(scriptPreamble);
    if (study.input().simulated)
        script.add("# The cells are simulated, so there is no input file: this only shows the steps.");
    if (study.exploratory()) script.add("# Exploratory: the study was changed after its key was opened.");
    script.add("STUDY = $\nPLAN = $\nFREEZE = $\nSAMPLES = $\nSEED = $",
               {study.input().name, plan.at("/name"), field(summary, "freeze"), study.survey().sampleOf.levels,
                plan.at("/seed")});
    scriptCells(script, study);
    scriptFeatures(script, study);
    script.add(R"py(
# Principal components
ratios = $
sc.pp.pca(data, n_comps=min(len(ratios), min(data.shape) - 1), svd_solver="arpack", dtype="float64", random_state=SEED)
difference = max(abs(ours - theirs) for ours, theirs in zip(ratios, data.uns["pca"]["variance_ratio"]))
print(f"{data.n_obs} cells, {data.n_vars} genes. Variance ratios differ from Cellproof's by at most {difference:.1e}."))py",
               {summary.at("variance_ratio")});
    if (correctsBatches(study)) scriptHarmony(script, study);
    if (summary.contains("chosen_k")) {
        scriptKMeans(script, plan, summary);
        scriptGraphSteps(script, plan, summary);
        if (summary.contains("tsne")) scriptTsne(script, plan, summary.at("tsne"));
        scriptMethods(script, summary);
        if (study.find<Markers>()) scriptMarkers(script, study, summary);
    }
    script.add("\ndata.write_h5ad(\"analysis.h5ad\")");
    return script.content();
}

}  // namespace cellproof
