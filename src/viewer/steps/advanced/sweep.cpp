#include "viewer/steps/advanced/sweep.hpp"

#include <algorithm>
#include <cmath>

#include "base/text.hpp"
#include "figure/cluster_tree.hpp"
#include "figure/curve.hpp"
#include "viewer/app.hpp"
#include "viewer/widgets/parts.hpp"

namespace cellproof::viewer {
namespace {

/// One k or one resolution.
struct SweepSetting {
    Json scores;
    std::string partition;
    std::string label;
    std::string action;
    std::string details;
    std::string flag;
    bool onMap = false;
};

using Sweep = std::vector<SweepSetting>;

std::string silhouetteLine(const Json& scores) {
    const Json silhouette = scores["silhouette"];
    return silhouette.exists() ? "Silhouette " + decimal(silhouette.number(), 4) : "No silhouette";
}

Sweep kmeansSweep(const App& app) {
    const Json summary = app.engine.summary();
    const std::string onMap = partitionOnMap(app);
    Sweep sweep;
    for (const Json& scores : summary["sweeps"]["kmeans"].items()) {
        const int k = scores["k"].integer();
        const std::string label = std::to_string(k), partition = "kmeans:" + label;
        const bool chosen = k == summary["chosen_k"].integer(), told = k == summary["told_k"].integer();
        sweep.push_back({
            .scores = scores,
            .partition = partition,
            .label = label,
            .action = "k = " + label,
            .details = silhouetteLine(scores) + "\nInertia " + withCommas(std::llround(scores["inertia"].number())),
            .flag = chosen && told ? "chosen, told"
                    : chosen       ? "chosen"
                    : told         ? "told"
                                   : "",
            .onMap = onMap == partition || (chosen && onMap == "kmeans_chosen") || (told && onMap == "kmeans_told"),
        });
    }
    return sweep;
}

Sweep leidenSweep(const App& app) {
    const Json summary = app.engine.summary();
    const std::string onMap = partitionOnMap(app);
    Sweep sweep;
    for (const Json& scores : summary["sweeps"]["leiden"].items()) {
        const std::string label = numberText(scores["resolution"].number()), partition = scores["partition"].text();
        const bool chosen = scores["resolution"].number() == summary["chosen_resolution"].number();
        sweep.push_back({
            .scores = scores,
            .partition = partition,
            .label = label,
            .action = "Resolution " + label,
            .details = countOf(scores["clusters"].integer(), "cluster") + "\n" + silhouetteLine(scores) +
                       "\nModularity " + decimal(scores["modularity"].number(), 4),
            .flag = chosen ? "chosen" : "",
            .onMap = onMap == partition || (chosen && onMap == "leiden"),
        });
    }
    return sweep;
}

void showClickable(App& app, const Figure& figure, const Sweep& sweep) {
    if (const auto clicked = ui::figure(figure)) app.view.colouring = "partition/" + sweep[*clicked].partition;
}

/// Leaves out the settings that lack the measure.
void showCurve(App& app, Sweep sweep, std::string_view measure, Curve curve) {
    std::erase_if(sweep, [&](const SweepSetting& setting) { return !setting.scores[measure].exists(); });
    if (sweep.empty()) return;
    for (const SweepSetting& setting : sweep) {
        if (setting.onMap) curve.selected = curve.points.size();
        curve.points.push_back({setting.label, setting.scores[measure].number(),
                                setting.action + "\n" + setting.details + "\nClick to colour the map.", setting.action,
                                measure == "silhouette" ? setting.flag : ""});
    }
    showClickable(app, curveFigure(std::move(curve)), sweep);
}

void showScores(App& app, const Sweep& sweep, bool leiden) {
    const std::string axis = leiden ? "Resolution" : "Number of clusters, k";
    showFindings(app, leiden ? "sweep_leiden" : "sweep");
    showCurve(
        app, sweep, "silhouette",
        {.title = "Silhouette: higher is better separated", .axisTitle = axis + ". Click one to colour the map."});
    showCurve(app, sweep, leiden ? "clusters" : "inertia",
              {.title = leiden ? "Number of clusters" : "Inertia: lower is tighter, and more clusters lower it",
               .axisTitle = axis,
               .height = 150});
}

void showTree(App& app, const Sweep& sweep, bool leiden) {
    const Json levels = app.engine.query(leiden ? "tree/leiden" : "tree/kmeans").json;
    if (levels.size() != sweep.size()) {
        ui::hint("The tree appears when the sweeps have finished.");
        return;
    }
    ui::hint(
        "Each row is one setting, and each bar a cluster, as wide as its share of the cells. A firm group runs "
        "straight down; crossing lines show cells that change groups. Click a row to colour the map.");
    ClusterTree tree{.title = leiden ? "How groups split as the resolution rises" : "How groups split as k rises"};
    for (int i = 0; i < sweep.size(); ++i) {
        TreeLevel& level = tree.levels.emplace_back(TreeLevel{sweep[i].label, sweep[i].action});
        for (const Json& size : levels[i]["sizes"].items()) level.sizes.push_back(size.integer());
        for (const Json& flow : levels[i]["flows"].items()) {
            level.flows.push_back({flow[0].integer(), flow[1].integer(), flow[2].integer()});
        }
        if (sweep[i].onMap) tree.selected = i;
    }
    showClickable(app, clusterTreeFigure(std::move(tree)), sweep);
}

}  // namespace

void sweepPanel(App& app) {
    SweepView& view = app.view.of<SweepView>();
    ui::Texts tabs{"k-means", "Leiden"};
    if (app.engine.plan()["recommended"].text().starts_with("supported:")) tabs.insert(tabs.begin(), "Supported");
    if (const auto chosen = ui::tabs(tabs, placeOf(tabs, view.tab))) view.tab = tabs[*chosen];
    const std::string& tab = tabs[placeOf(tabs, view.tab)];
    if (tab == "Supported") return supportedTab(app);
    const bool leiden = tab == "Leiden";
    const Sweep sweep = leiden ? leidenSweep(app) : kmeansSweep(app);
    if (sweep.empty()) {
        ui::hint(app.engine.complete()  ? "The plan stops before Leiden. Change “Stop after” under Plan, All settings."
                 : app.engine.running() ? "The study is running. This sweep appears when it is ready."
                                        : "This sweep has not run yet. Run the study with the button below.");
        return;
    }
    view.figure = ui::tabs({"Scores of the sweep", "Cluster tree"}, view.figure).value_or(view.figure);
    (view.figure == 0 ? showScores : showTree)(app, sweep, leiden);
    showNotes(app.engine.summary()["notes"], ui::Tone::Warning);
}

}  // namespace cellproof::viewer
