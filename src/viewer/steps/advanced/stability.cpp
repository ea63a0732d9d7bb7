#include <cmath>

#include "base/text.hpp"
#include "figure/curve.hpp"
#include "viewer/steps/advanced/advanced.hpp"
#include "viewer/widgets/parts.hpp"

namespace cellproof::viewer {
namespace {

using RerunSolutions = std::vector<model::Stability::Solution>;

struct StabilityView {
    std::string partition;
};

/// The name in `summary.stability` of the one that the user picks. At first it is the recommended partition.
std::string chooseRerunPartition(App& app) {
    const model::Summary& summary = app.engine.state().summary;
    Texts names, titles;
    for (const auto& [name, stability] : summary.stability) {
        names.push_back(name);
        titles.push_back(stability.title);
    }
    std::string name = app.view.of<StabilityView>().partition;
    if (!memberOf(summary.stability, name)) name = "recommended";
    if (!memberOf(summary.stability, name) && memberOf(summary.partitions, name))
        name = summary.partitions.at(name).sameAs;
    if (const auto chosen = ui::dropdown("Clustering to rerun", titles, placeOf(names, name))) {
        name = app.view.of<StabilityView>().partition = names[*chosen];
        app.view.colouring = (app.view.colouring.starts_with("stability/") ? "stability/" : "partition/") + name;
    }
    return names[placeOf(names, name)];
}

void showRerunAgreement(const model::Stability& stability) {
    const auto cell = [&](int row, int column) -> std::string {
        const auto& [lowest, median, highest] = row == 0 ? stability.againstPrimary : stability.between;
        if (column == 0) return row == 0 ? "With the primary run" : "With each other";
        return decimal(std::array{lowest, median, highest}[column - 1], 3);
    };
    ui::table({{"ARI of the reruns"}, {"Lowest", Align::Right}, {"Median", Align::Right}, {"Highest", Align::Right}}, 2,
              cell, "Agreement of the reruns, " + stability.title);
}

void showSolutionCurve(App& app, const RerunSolutions& solutions) {
    Curve curve{
        .title = "Each solution's ARI with the primary run", .axisTitle = "Solution", .height = 150, .joined = false};
    for (const model::Stability::Solution& solution : solutions) {
        Texts sizes;
        for (const int size : solution.sizes) sizes.push_back(withCommas(size));
        const std::string label = std::to_string(curve.points.size() + 1), action = "Solution " + label;
        if (partitionOnMap(app) == solution.partition) curve.selected = curve.points.size();
        curve.points.push_back(
            {label, solution.ariWithPrimary,
             action + ", from " + countOf(solution.count, "rerun") + "\nCluster sizes: " + listOf(sizes, 12), action,
             solution.primary ? "primary" : ""});
    }
    if (const auto clicked = ui::figure(curveFigure(std::move(curve))))
        app.view.colouring = "partition/" + solutions[*clicked].partition;
    ui::hint("Click a solution to colour the map.");
}

void showSolutionTable(const model::Summary& summary, const model::Stability& stability) {
    const RerunSolutions& solutions = stability.solutions;
    const auto nameOf = [&](int row) { return std::to_string(row + 1) + (solutions[row].primary ? " (primary)" : ""); };
    const auto cell = [&](int row, int column) {
        const model::Stability::Solution& solution = solutions[row];
        const std::string cells[] = {nameOf(row), withCommas(solution.count), withCommas(solution.sizes.size()),
                                     solution.inertia ? withCommas(std::llround(*solution.inertia))
                                                      : decimal(solution.modularity.value_or(0), 4)};
        return cells[column];
    };
    ui::heading("Distinct solutions");
    ui::table({{"Solution"},
               {"Reruns", Align::Right},
               {"Clusters", Align::Right},
               {solutions.front().inertia ? "Inertia" : "Modularity", Align::Right}},
              solutions.size(), cell, "Solutions, " + stability.title);
    if (!summary.allAri) return;

    std::vector<ui::Column> columns{{"Solution"}};
    for (const model::Key& key : summary.keys) columns.push_back({key.name, Align::Right});
    const auto agreement = [&](int row, int column) {
        if (column == 0) return nameOf(row);
        const Named<double>* byKey = memberOf(*summary.allAri, solutions[row].partition);
        const double* ari = byKey ? memberOf(*byKey, columns[column].title) : nullptr;
        return ari ? decimal(*ari, 3) : "";
    };
    ui::heading("Each solution's ARI with the key");
    ui::table(columns, solutions.size(), agreement, "Solutions against the key, " + stability.title);
    ui::hint("Only the primary run gets verdicts. To pick the solution that scores best would be to use the key.");
}

void showClusterStability(const model::Stability& stability) {
    const auto cell = [&](int row, int column) {
        const std::string cells[] = {std::to_string(row), withCommas(stability.solutions.front().sizes[row]),
                                     percent(stability.clusters[row].stays), percent(stability.clusters[row].overlap)};
        return cells[column];
    };
    ui::heading("Each cluster of the primary run");
    ui::hint("“Stay” falls when a cluster splits in the reruns. “Overlap” also falls when it merges with another.");
    ui::table({{"Cluster"}, {"Cells", Align::Right}, {"Stay", Align::Right}, {"Overlap", Align::Right}},
              stability.clusters.size(), cell, "Stability of the clusters, " + stability.title);
}

}  // namespace

void stabilityPanel(App& app) {
    const model::Summary& summary = app.engine.state().summary;
    if (summary.stability.empty()) return showFindings(app, "stability");
    const std::string name = chooseRerunPartition(app);
    const model::Stability& stability = summary.stability.at(name);
    for (const model::Finding& finding : summary.findings) {
        if (finding.step == "stability" && finding.title.starts_with(stability.title + ":"))
            ui::finding(finding.title, finding.text);
    }
    if (ui::button("Show its clusters")) app.view.colouring = "partition/" + name;
    if (ui::availableWidth() > 380) ui::sameLine();
    if (ui::button("Show how often each cell stays")) app.view.colouring = "stability/" + name;
    showRerunAgreement(stability);
    if (stability.solutions.size() > 1) showSolutionCurve(app, stability.solutions);
    showClusterStability(stability);
    showSolutionTable(summary, stability);
}

}  // namespace cellproof::viewer
