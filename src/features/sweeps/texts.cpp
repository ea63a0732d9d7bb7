#include "features/sweeps/sweeps.hpp"
#include "figure/curve.hpp"
#include "figure/svg.hpp"

namespace cellproof {
namespace {

std::string spanText(double first, double last) {
    return first == last ? settingText(first) : settingText(first) + " to " + settingText(last);
}

void saySweeps(MethodsText& text, const KMeansSettings& kmeans, const LeidenSettings& leiden,
               const SilhouetteSettings& silhouette, const SketchSettings& sketch, const KMeansSweep& byK,
               const LeidenSweep* byResolution) {
    const model::Summary& summary = text.summary;
    text.say("We ran k-means at k = " + spanText(byK.firstK, summary.sweeps.kmeans.back().k) +
             ", keeping the tightest of " + countOf(kmeans.starts(), "k-means++ start"));
    if (kmeans.search() == "condensed")
        text.say(
            "The starts ran on small groups of similar cells, and the best results were improved by relocating "
            "centres, then refined on " +
            (sketch.cells().value_or(*summary.cells) < *summary.cells
                 ? "a uniform sample of " + countOf(*sketch.cells(), "cell") +
                       ", and every cell took its nearest centre"
                 : "all cells"));
    Texts choices{"k = " + std::to_string(byK.chosenK())};
    if (byResolution != nullptr) {
        const std::vector<double>& all = byResolution->resolutions;
        text.say("Leiden clustering (" +
                 text.cite("Traag et al. 2019",
                           "From Louvain to Leiden: guaranteeing well-connected communities. Sci Rep 9:5233.") +
                 ") ran for " + countOf(leiden.iterations(), "iteration") + " on a graph of " +
                 withCommas(summary.neighbours->count) + " nearest neighbours, at resolution " +
                 spanText(all.front(), all.back()) +
                 (all.size() > 1 ? " in steps of " + settingText(leiden.step()) : ""));
        if (*summary.chosenResolution) choices.push_back("resolution " + settingText(**summary.chosenResolution));
    }
    text.say("The highest mean silhouette (" +
             text.cite("Rousseeuw 1987",
                       "Silhouettes: a graphical aid to the interpretation and validation of cluster analysis. J "
                       "Comput Appl Math 20:53.") +
             ") on " + countOf(std::min(silhouette.cells(), *summary.cells), "cell") + " chose " + listOf(choices));
    if (summary.toldK) text.say("We also ran k-means at the expected k = " + std::to_string(*summary.toldK));
}

void scriptKMeans(Script& script, const KMeansSettings& settings, const SilhouetteSettings& silhouette,
                  const KMeansSweep& sweep) {
    std::vector<int> ks(sweep.fits.size());
    std::iota(ks.begin(), ks.end(), sweep.firstK);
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
               {silhouette.cells(), settings.starts(), ks, sweep.chosenK()});
    if (settings.search() == "condensed")
        script.add("# Cellproof ran its starts on condensed cells, which scikit-learn cannot, so groups may differ.");
    if (script.summary.toldK) script.add(R"(data.obs["kmeans_told"] = kmeans(points, $))", {*script.summary.toldK});
}

void scriptLeiden(Script& script, const LeidenSettings& settings, const LeidenSweep& sweep) {
    script.add(R"py(resolutions = $
for r in resolutions:
    sc.tl.leiden(data, resolution=r, key_added=f"leiden:{r:g}", flavor="igraph", n_iterations=$, random_state=SEED)
data.obs["leiden"] = best_by_silhouette([f"leiden:{r:g}" for r in resolutions])  # Cellproof chose $.)py",
               {sweep.resolutions, settings.iterations(), toJson(script.summary.chosenResolution)});
}

/// A figure of the silhouettes, and a table. A row of `rows` starts with its setting.
void reportSweep(Html& html, const std::string& method, const std::string& setting, const SilhouetteChoice& choice,
                 const std::vector<HtmlColumn>& columns, HtmlRows rows) {
    Curve curve{.title = "Silhouette of " + method, .axisTitle = setting};
    for (int fit = 0; fit < std::ssize(rows); ++fit) {
        if (fit == choice.chosen) curve.selected = static_cast<int>(curve.points.size());
        if (choice.silhouettes[fit])
            curve.points.push_back({.label = rows[fit][0],
                                    .value = *choice.silhouettes[fit],
                                    .flag = fit == choice.chosen ? "chosen" : ""});
        if (fit == choice.chosen) rows[fit][0] += " (chosen)";
    }
    if (curve.points.size() > 1 && curve.selected) {
        const CurvePoint& best = curve.points[*curve.selected];
        const std::string alternative = "The silhouette of " + method + " from " + setting + " " +
                                        curve.points.front().label + " to " + curve.points.back().label +
                                        ". It peaks at " + setting + " " + best.label + ", with " +
                                        decimal(best.value, 2) + ".";
        html.figure(figureSvg(curveFigure(std::move(curve)), Report::figureWidth), alternative,
                    "A higher silhouette means wider gaps between the clusters.");
    }
    html.table("The " + method + " sweep", columns, rows);
}

void reportSweeps(Report& report, const KMeansSweep& byK, const LeidenSweep* byResolution) {
    const auto figure = [](std::optional<double> value) { return value ? decimal(*value, 4) : "none"; };
    Html html;
    HtmlRows kmeans, leiden;
    for (const auto& fit : report.summary.sweeps.kmeans)
        kmeans.push_back({std::to_string(fit.k), figure(fit.silhouette), withCommas(std::llround(fit.inertia))});
    for (const auto& fit : report.summary.sweeps.leiden)
        leiden.push_back({settingText(fit.resolution), std::to_string(fit.clusters), figure(fit.silhouette),
                          figure(fit.modularity)});
    reportSweep(html, "k-means", "k", byK.choice, {{"k"}, {"Silhouette", true}, {"Inertia", true}}, kmeans);
    if (byResolution != nullptr)
        reportSweep(html, "Leiden", "resolution", byResolution->choice,
                    {{"Resolution"}, {"Clusters", true}, {"Silhouette", true}, {"Modularity", true}}, leiden);
    report.body.section("Sweeps", html);
}

}  // namespace

void addSweepTexts(Catalogue& catalogue) {
    catalogue.part(140, saySweeps);
    catalogue.part(140, scriptKMeans);
    catalogue.part(151, scriptLeiden);
    catalogue.part(500, reportSweeps);
    catalogue.part(180,
                   [](PageContents& page) { page.always.insert(page.always.end(), {"tree/kmeans", "tree/leiden"}); });
}

}  // namespace cellproof
