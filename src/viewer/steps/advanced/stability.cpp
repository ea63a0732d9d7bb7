#include "viewer/steps/advanced/stability.hpp"

#include <cmath>

#include "base/text.hpp"
#include "figure/curve.hpp"
#include "viewer/app.hpp"
#include "viewer/widgets/parts.hpp"

namespace cellproof::viewer {
namespace {

/// The name in `summary.stability` of the one that the user picks. At first it is the recommended partition.
std::string pickPartition(App& app) {
    const Json summary = app.engine.summary();
    ui::Texts names, titles;
    for (const auto& [name, stability] : summary["stability"].members()) {
        names.push_back(name);
        titles.push_back(stability["title"].text());
    }
    std::string name = app.view.of<StabilityView>().partition;
    if (!summary["stability"][name].exists()) name = "recommended";
    if (!summary["stability"][name].exists()) name = summary["partitions"]["recommended"]["same_as"].text();
    if (const auto chosen = ui::dropdown("Clustering to rerun", titles, placeOf(names, name))) {
        name = app.view.of<StabilityView>().partition = names[*chosen];
        app.view.colouring = (app.view.colouring.starts_with("stability/") ? "stability/" : "partition/") + name;
    }
    return names[placeOf(names, name)];
}

void showFinding(const App& app, const Json& stability) {
    for (const Json& finding : app.engine.summary()["findings"].items()) {
        const std::string title = finding["title"].text();
        if (finding["step"].text() == "stability" && title.starts_with(stability["title"].text() + ":")) {
            ui::finding(title, finding["text"].text());
        }
    }
}

void showAgreement(const Json& stability) {
    const Json rows[] = {stability["against_primary"], stability["between"]};
    ui::table({{"ARI of the reruns"}, {"Lowest", Align::Right}, {"Median", Align::Right}, {"Highest", Align::Right}}, 2,
              [&](int row, int column) -> std::string {
                  constexpr const char* fields[] = {"min", "median", "max"};
                  if (column == 0) return row == 0 ? "With the primary run" : "With each other";
                  return decimal(rows[row][fields[column - 1]].number(), 3);
              });
}

void showSolutionCurve(App& app, const Json& solutions) {
    Curve curve{.title = "Each solution's ARI with the primary run",
                .axisTitle = "Solution. Click one to colour the map.",
                .height = 150,
                .joined = false};
    for (int i = 0; i < solutions.size(); ++i) {
        const Json solution = solutions[i];
        ui::Texts sizes;
        for (const Json& size : solution["sizes"].items()) sizes.push_back(withCommas(size.integer()));
        const std::string label = std::to_string(i + 1), action = "Solution " + label;
        if (partitionOnMap(app) == solution["partition"].text()) curve.selected = i;
        curve.points.push_back({label, solution["ari_with_primary"].number(),
                                action + ", from " + countOf(solution["count"].integer(), "rerun") +
                                    "\nCluster sizes: " + listOf(sizes, 12),
                                action, solution["primary"].flag() ? "primary" : ""});
    }
    if (const auto clicked = ui::figure(curveFigure(std::move(curve)))) {
        app.view.colouring = "partition/" + solutions[*clicked]["partition"].text();
    }
}

void showSolutionTable(const App& app, const Json& solutions) {
    const Json summary = app.engine.summary();
    const bool kmeans = solutions[0]["inertia"].exists();
    const ui::Texts keys = app.engine.keyOpen() ? summary["keys"].texts("name") : ui::Texts{};
    std::vector<ui::Column> columns{{"Solution"},
                                    {"Reruns", Align::Right},
                                    {"Groups", Align::Right},
                                    {kmeans ? "Inertia" : "Modularity", Align::Right}};
    const auto solutionLabel = [&](int row) {
        return std::to_string(row + 1) + (solutions[row]["primary"].flag() ? " (primary)" : "");
    };
    ui::heading("Distinct solutions");
    ui::table(columns, solutions.size(), [&](int row, int column) {
        const Json solution = solutions[row];
        if (column == 0) return solutionLabel(row);
        if (column == 1) return withCommas(solution["count"].integer());
        if (column == 2) return withCommas(solution["sizes"].size());
        return kmeans ? withCommas(std::llround(solution["inertia"].number()))
                      : decimal(solution["modularity"].number(), 4);
    });
    if (keys.empty() || !summary["all_ari"].exists()) return;

    columns.resize(1);
    for (const std::string& key : keys) columns.push_back({key, Align::Right});
    ui::heading("Each solution's ARI with the key");
    ui::table(columns, solutions.size(), [&](int row, int column) {
        if (column == 0) return solutionLabel(row);
        const Json ari = summary["all_ari"][solutions[row]["partition"].text()][keys[column - 1]];
        return ari.exists() ? decimal(ari.number(), 3) : "";
    });
    ui::hint("Only the primary run gets verdicts. To pick the solution that scores best would be to use the key.");
}

void showClusters(const Json& stability) {
    const Json clusters = stability["clusters"], sizes = stability["solutions"][0]["sizes"];
    ui::heading("Each group of the primary run");
    ui::hint("“Stay” falls when a group splits in the reruns. “Overlap” also falls when it merges with another.");
    ui::table({{"Group"}, {"Cells", Align::Right}, {"Stay", Align::Right}, {"Overlap", Align::Right}}, clusters.size(),
              [&](int row, int column) {
                  if (column == 0) return std::to_string(row);
                  if (column == 1) return withCommas(sizes[row].integer());
                  return percent(clusters[row][column == 2 ? "stays" : "overlap"].number());
              });
}

}  // namespace

void stabilityPanel(App& app) {
    const std::string name = pickPartition(app);
    const Json stability = app.engine.summary()["stability"][name];
    showFinding(app, stability);
    const bool showingStays = app.view.colouring == "stability/" + name;
    if (ui::button(showingStays ? "Show the groups" : "Show how often each cell stays")) {
        app.view.colouring = (showingStays ? "partition/" : "stability/") + name;
    }
    showAgreement(stability);
    if (stability["solutions"].size() > 1) showSolutionCurve(app, stability["solutions"]);
    showClusters(stability);
    showSolutionTable(app, stability["solutions"]);
}

}  // namespace cellproof::viewer
