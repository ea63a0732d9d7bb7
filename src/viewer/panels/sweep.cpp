#include <cmath>

#include "base/text.hpp"
#include "figure/curve.hpp"
#include "viewer/panels/panels.hpp"
#include "viewer/panels/parts.hpp"

namespace cellproof::viewer {
namespace {

/// The k of the sweep that colours the map, or 0.
int shownK(const App& app) {
    const Json summary = app.engine.summary();
    if (partitionOnMap(app) == "kmeans_chosen") return summary["chosen_k"].integer();
    if (partitionOnMap(app) == "kmeans_told") return summary["told_k"].integer();
    for (const Json& point : summary["sweeps"]["kmeans"].items()) {
        if (app.view.colouring == sweepQuery(point["k"].integer())) return point["k"].integer();
    }
    return 0;
}

void showCurve(App& app, Curve curve, std::string_view measure, bool flagged) {
    const Json summary = app.engine.summary();
    const Json sweep = summary["sweeps"]["kmeans"];
    const int shown = shownK(app);
    for (const Json& point : sweep.items()) {
        const int k = point["k"].integer();
        const bool chosen = k == summary["chosen_k"].integer(), told = k == summary["told_k"].integer();
        const std::string action = "k = " + std::to_string(k);
        const std::string tip = action + "\nSilhouette " + decimal(point["silhouette"].number(), 4) + "\nInertia " +
                                withCommas(std::llround(point["inertia"].number())) + "\nClick to colour the map.";
        const char* flag = chosen && told ? "chosen, told" : chosen ? "chosen" : told ? "told" : "";
        if (k == shown) curve.selected = curve.points.size();
        curve.points.push_back({std::to_string(k), point[measure].number(), tip, action, flagged ? flag : ""});
    }
    if (const auto clicked = ui::figure(curveFigure(std::move(curve)))) {
        app.view.colouring = sweepQuery(sweep[*clicked]["k"].integer());
    }
}

}  // namespace

void sweepPanel(App& app) {
    showFindings(app, "sweep");
    showCurve(app,
              {.title = "Silhouette: higher is better separated",
               .axisTitle = "Number of clusters, k. Click one to colour the map."},
              "silhouette", true);
    showCurve(app,
              {.title = "Inertia: lower is tighter, and more clusters lower it",
               .axisTitle = "Number of clusters, k",
               .height = 150},
              "inertia", false);
    showNotes(app.engine.summary()["notes"], ui::Tone::Warning);
}

}  // namespace cellproof::viewer
