#include <cmath>

#include "base/text.hpp"
#include "figure/cluster_tree.hpp"
#include "figure/curve.hpp"
#include "model/answers.hpp"
#include "viewer/steps/advanced/advanced.hpp"
#include "viewer/widgets/parts.hpp"

namespace cellproof::viewer {
namespace {

struct SweepChoices {
    std::string method;
    int figure = 0;  // The scores or the cluster tree.
};

/// One k or one resolution.
struct SweepSetting {
    std::string partition, label, action, details, flag;
    std::optional<double> silhouette, secondMeasure;
    bool onMap = false;
};

struct ShownSweep {
    std::string method, findings, treeQuery, axis, secondTitle, treeTitle;
    std::vector<SweepSetting> settings;
};

std::string silhouetteLine(std::optional<double> silhouette) {
    return silhouette ? "Silhouette " + decimal(*silhouette, 4) : "No silhouette";
}

ShownSweep shownKMeansSweep(const model::Summary& summary, const std::string& onMap) {
    ShownSweep sweep{
        "k-means", "sweep", "tree/kmeans", "Number of clusters, k", "Inertia", "How clusters split as k rises"};
    for (const auto& [k, inertia, silhouette] : summary.sweeps.kmeans) {
        const std::string label = std::to_string(k), partition = "kmeans:" + label;
        const bool chosen = summary.chosenK == k, told = summary.toldK == k;
        sweep.settings.push_back({
            .partition = partition,
            .label = label,
            .action = "k = " + label,
            .details = silhouetteLine(silhouette) + "\nInertia " + withCommas(std::llround(inertia)),
            .flag = std::string(chosen ? "chosen" : "") + (chosen && told ? ", " : "") + (told ? "told" : ""),
            .silhouette = silhouette,
            .secondMeasure = inertia,
            .onMap = onMap == partition || (chosen && onMap == "kmeans_chosen") || (told && onMap == "kmeans_told"),
        });
    }
    return sweep;
}

ShownSweep shownLeidenSweep(const model::Summary& summary, const std::string& onMap) {
    ShownSweep sweep{"Leiden",     "sweep_leiden", "tree/leiden",
                     "Resolution", "Clusters",     "How clusters split as the resolution rises"};
    for (const model::Sweeps::LeidenFit& fit : summary.sweeps.leiden) {
        const std::string label = numberText(fit.resolution);
        const bool chosen = summary.chosenResolution && *summary.chosenResolution == fit.resolution;
        sweep.settings.push_back({
            .partition = fit.partition,
            .label = label,
            .action = "Resolution " + label,
            .details = countOf(fit.clusters, "cluster") + "\n" + silhouetteLine(fit.silhouette) + "\nModularity " +
                       decimal(fit.modularity, 4),
            .flag = chosen ? "chosen" : "",
            .silhouette = fit.silhouette,
            .secondMeasure = fit.clusters,
            .onMap = onMap == fit.partition || (chosen && onMap == "leiden"),
        });
    }
    return sweep;
}

/// Leaves out the settings that lack the measure.
void showSweepCurve(App& app, std::vector<SweepSetting> settings, std::optional<double> SweepSetting::* measure,
                    Curve curve) {
    std::erase_if(settings, [&](const SweepSetting& setting) { return !(setting.*measure); });
    if (settings.empty()) return;
    for (const SweepSetting& setting : settings) {
        if (setting.onMap) curve.selected = curve.points.size();
        curve.points.push_back({setting.label, *(setting.*measure), setting.action + "\n" + setting.details,
                                setting.action, measure == &SweepSetting::silhouette ? setting.flag : ""});
    }
    if (const auto clicked = ui::figure(curveFigure(std::move(curve))))
        app.view.colouring = "partition/" + settings[*clicked].partition;
}

void showSweepScores(App& app, const ShownSweep& sweep) {
    ui::hint("Click a point to colour the map. A higher silhouette means better separated clusters.");
    showSweepCurve(app, sweep.settings, &SweepSetting::silhouette,
                   {.title = "Silhouette of " + sweep.method, .axisTitle = sweep.axis});
    showSweepCurve(app, sweep.settings, &SweepSetting::secondMeasure,
                   {.title = sweep.secondTitle + " of " + sweep.method, .axisTitle = sweep.axis, .height = 150});
    showFindings(app, sweep.findings);
}

void showSweepTree(App& app, const ShownSweep& sweep) {
    const auto* levels = app.engine.ask<std::vector<model::SweepLevel>>(sweep.treeQuery);
    if (levels == nullptr || levels->size() != sweep.settings.size())
        return ui::hint("The tree appears when the sweep has finished.");
    ui::hint(
        "Each row is one setting, and each bar a cluster, as wide as its share of the cells. A firm cluster runs "
        "straight down; crossing lines show cells that change clusters. Click a row to colour the map.");
    ClusterTree tree{.title = sweep.treeTitle};
    for (int row = 0; row < std::ssize(*levels); ++row) {
        const SweepSetting& setting = sweep.settings[row];
        TreeLevel& level = tree.levels.emplace_back(setting.label, setting.action, (*levels)[row].sizes);
        for (const auto& [from, to, cells] : (*levels)[row].flows) level.flows.push_back({from, to, cells});
        if (setting.onMap) tree.selected = row;
    }
    if (const auto clicked = ui::figure(clusterTreeFigure(std::move(tree))))
        app.view.colouring = "partition/" + sweep.settings[*clicked].partition;
}

void offerSweptClusters(App& app, const ShownSweep& sweep) {
    const auto onMap = std::ranges::find(sweep.settings, true, &SweepSetting::onMap);
    const model::Clustering* recommended = memberOf(app.engine.state().summary.partitions, "recommended");
    const bool other = onMap != sweep.settings.end() && recommended && recommended->sameAs != partitionOnMap(app);
    if (!ui::button("Work with the clusters on the map", other && !app.engine.busy())) return;
    app.engine.send(setCommand("/recommended").text("value", onMap->partition).encoded("run", "true"));
    app.view.colouring.clear();
}

}  // namespace

void sweepPanel(App& app) {
    SweepChoices& view = app.view.of<SweepChoices>();
    const model::Summary& summary = app.engine.state().summary;
    Texts methods{"k-means", "Leiden"};
    if (view.method.empty() && partitionOnMap(app).starts_with("leiden")) view.method = "Leiden";
    if (summary.supported) methods.insert(methods.begin(), "Supported");
    if (const auto chosen = ui::tabs(methods, placeOf(methods, view.method))) view.method = methods[*chosen];
    const std::string& method = methods[placeOf(methods, view.method)];
    if (method == "Supported") return showSupportedLevels(app, *summary.supported);
    const ShownSweep sweep = (method == "Leiden" ? shownLeidenSweep : shownKMeansSweep)(summary, partitionOnMap(app));
    if (sweep.settings.empty()) return ui::note(whyNoResult(app.engine));
    view.figure = ui::dropdown("Figure", {"Scores of the sweep", "Cluster tree"}, view.figure).value_or(view.figure);
    (view.figure == 0 ? showSweepScores : showSweepTree)(app, sweep);
    if (!app.engine.state().shared) offerSweptClusters(app, sweep);
    showStudyNotes(app.engine);
}

}  // namespace cellproof::viewer
