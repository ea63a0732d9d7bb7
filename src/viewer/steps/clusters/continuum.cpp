#include <algorithm>

#include "base/text.hpp"
#include "model/clusters.hpp"
#include "plots/borders.hpp"
#include "viewer/host.hpp"
#include "viewer/shell/steps.hpp"
#include "viewer/steps/clusters/clusters.hpp"
#include "viewer/steps/compare/compare.hpp"
#include "viewer/widgets/draw.hpp"
#include "viewer/widgets/parts.hpp"

namespace cellproof::viewer {
namespace {

struct PlannedContinuum {
    static constexpr auto place = "/continuum";
    bool find = true;
    std::optional<std::string> rootGene, rootCluster, rootCell;
};

struct ContinuumView {
    std::string colouring = "pseudotime";
    bool picksCell = false;
    int branch = 0;
};

void chooseRoot(App& app, const CurrentClusters& clusters) {
    const PlannedContinuum& planned = app.engine.planned<PlannedContinuum>();
    ContinuumView& view = app.view.of<ContinuumView>();
    const auto setRoot = [&](const Record& command) {
        changeAndRun(app, command);
        view.colouring = "pseudotime";
    };
    constexpr int guess = 0, clickedCell = 1, firstCluster = 2;
    Texts options{"A guess", "A cell that you click"};
    int current = planned.rootCell ? clickedCell : guess;
    for (int cluster = 0; cluster < clusters.count(); ++cluster) {
        options.push_back(clusters.title(cluster));
        if (planned.rootCluster == std::to_string(cluster)) current = firstCluster + cluster;
    }
    if (planned.rootGene || (planned.rootCluster && current < firstCluster)) {
        current = options.size();
        options.push_back(planned.rootGene ? "Where " + *planned.rootGene + " is highest" : *planned.rootCluster);
    }
    const auto chosen =
        ui::choice({"Root", "Where pseudotime starts."}, options, view.picksCell ? clickedCell : current);
    if (chosen) view.picksCell = *chosen == clickedCell;
    if (chosen == guess) setRoot(Command("set_root"));
    if (chosen >= firstCluster && chosen < firstCluster + clusters.count())
        setRoot(Command("set_root").number("cluster", *chosen - firstCluster));
    if (const auto gene =
            ui::textSetting({"Root gene", ""}, planned.rootGene.value_or(""), "A gene of the earliest cells")) {
        view.picksCell = false;
        setRoot(gene->empty() ? Command("set_root") : Command("set_root").text("gene", *gene));
    }
    ui::gap();
    if (view.picksCell) ui::note("Click a cell on the map to start there.");
}

void showBorderGraph(App& app, const CurrentClusters& clusters, const model::Continua& continua) {
    const Values positions = app.engine.query(app.map.shown).values;
    const Values clusterOf = app.engine.query(clusters.colouring.query).values;
    if (!positions || !clusterOf || clusters.count() < 2) return;
    std::vector<Colour> colours;
    for (int cluster = 0; cluster < clusters.count(); ++cluster)
        colours.push_back(clusters.colouring.colourOf(cluster));
    ui::figure(plots::bordersOf(continua, *clusters.described, colours, *positions, *clusterOf));
}

void showBranchGenes(App& app, const CurrentClusters& clusters) {
    const auto* branches = app.engine.ask<std::vector<model::BranchGenes>>("branch_genes");
    if (branches == nullptr || branches->empty()) return;
    Texts titles;
    for (const model::BranchGenes& branch : *branches) {
        // The answer can be older than the clusters.
        if (std::ranges::max(branch.clusters) >= clusters.count()) return;
        titles.push_back(clusters.title(branch.clusters.front()) + " → " + clusters.title(branch.clusters.back()));
    }
    ContinuumView& view = app.view.of<ContinuumView>();
    if (view.branch >= std::ssize(titles)) view.branch = 0;
    ui::heading("Genes along a branch");
    ui::gap();
    view.branch = ui::dropdown("Branch", titles, view.branch).value_or(view.branch);
    const model::BranchGenes& branch = (*branches)[view.branch];
    const std::string before = view.colouring;
    Texts leading;
    for (const auto& [label, genes] :
         {std::pair{"Fall", &branch.falls}, {"Peak", &branch.peaks}, {"Dip", &branch.dips}, {"Rise", &branch.rises}}) {
        geneChips(label, *genes, view.colouring);
        leading.insert(leading.end(), genes->begin(), genes->end());
    }
    if (view.colouring.empty() && !before.empty()) view.colouring = "pseudotime";
    if (leading.empty()) return ui::note("No gene changes clearly along this branch.");
    ui::gap();
    if (ui::button("Plot these genes")) plotGenes(app, leading);
    if (app.engine.state().shared) return;
    ui::sameLine();
    if (ui::button("Save branch_genes.csv")) host::saveFile("branch_genes.csv");
}

}  // namespace

void continuumPanel(App& app) {
    if (!app.engine.planned<PlannedContinuum>().find) {
        ui::paragraph("This study's plan does not ask whether gaps or gradients part the clusters.");
        if (ui::primaryButton("Look for continua")) changeAndRun(app, Command("set_root"));
        return;
    }
    const std::optional<CurrentClusters> clusters = currentClusters(app.engine);
    if (clusters && !app.engine.state().shared) chooseRoot(app, *clusters);
    const auto& continua = app.engine.state().summary.continuum;
    if (!clusters || !continua) return ui::note(whyNoResult(app.engine));
    for (const model::Finding& finding : app.engine.state().summary.findings) {
        if (finding.step == "continuum" && finding.title.starts_with("Your root"))
            ui::note(finding.title + ". " + finding.text, ui::Tone::Warning);
    }
    if (continua->continua.empty()) {
        ui::note(
            std::string("These clusters form no continuum, so there is no pseudotime.") +
            (app.engine.state().shared ? "" : " If you know of a path, choose its root, or make the clusters finer."));
    }
    showBorderGraph(app, *clusters, *continua);
    showBranchGenes(app, *clusters);
    ui::gap();
    for (const model::Finding& finding : app.engine.state().summary.findings) {
        if (finding.step == "continuum" && !finding.title.starts_with("Your root"))
            ui::finding(finding.title, finding.text);
    }
}

void continuumCentre(App& app) {
    ContinuumView& view = app.view.of<ContinuumView>();
    const bool rootIsCell = app.engine.planned<PlannedContinuum>().rootCell && !app.engine.state().shared;
    if (view.picksCell || rootIsCell) {
        app.map.onClick = [&](std::optional<int> cell) {
            if (!cell) return;
            changeAndRun(app, Command("set_root").number("cell", *cell));
            view.picksCell = false;
            view.colouring = "pseudotime";
        };
    }
    mapColouredBy(app, view.colouring);
    app.map.onClick = nullptr;
}

}  // namespace cellproof::viewer
