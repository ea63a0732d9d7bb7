#include <algorithm>

#include "viewer/steps/plots/plots.hpp"
#include "viewer/widgets/widgets.hpp"

namespace cellproof::viewer {
namespace {

struct KeptGroups {
    std::map<std::string, KeptWhileSame<plots::Groups>> byQuery;
};

std::string groupChoices(const model::Presentation& presentation, const Texts& names) {
    return jsonText({toJson(names), toJson(presentation.order), toJson(presentation.colours), presentation.pooled});
}

}  // namespace

PlotInputs& PlotInputs::operator+=(const PlotInputs& more) {
    arrays.insert(arrays.end(), more.arrays.begin(), more.arrays.end());
    choices += "\n" + more.choices;
    return *this;
}

std::string shownColumnQuery(const Engine& engine, const std::string& query) {
    const auto isIt = [&](const model::Column& column) { return "column/" + column.name == query; };
    return std::ranges::any_of(engine.state().summary.annotations, isIt) ? query : "";
}

PlottedGroups plottedGroups(App& app, const std::string& query) {
    const model::State& state = app.engine.state();
    const std::string column = shownColumnQuery(app.engine, query);
    KeptWhileSame<plots::Groups>& kept = app.view.of<KeptGroups>().byQuery[column];
    if (!column.empty()) {
        const std::string name = column.substr(column.find('/') + 1);
        const Texts* levels = app.engine.ask<Texts>("levels/" + name);
        const Values values = app.engine.query(column).values;
        if (levels == nullptr || !values) return {};
        const model::Presentation shown = plots::withOrderOf(name, state.summary, state.presentation);
        const PlotInputs inputs{{values}, groupChoices(shown, *levels)};
        return {&kept.get(inputs, [&] { return plots::columnGroups(name, *values, *levels, shown); }), inputs};
    }
    const std::string partition = currentPartition(app.engine);
    const model::Clustering* clustering = memberOf(state.summary.partitions, partition);
    const Values values = app.engine.query("partition/" + partition).values;
    if (clustering == nullptr || !values) return {};
    const PlotInputs inputs{
        {values},
        std::to_string(clustering->clusters) + groupChoices(state.presentation, clustering->names.value_or(Texts()))};
    return {&kept.get(inputs, [&] { return plots::clusterGroups(*values, *clustering, state.presentation); }), inputs};
}

const model::Markers* currentMarkers(Engine& engine) {
    return engine.ask<model::Markers>("markers/" + currentPartition(engine));
}

Texts listedGenes(App& app) {
    const Texts& own = app.engine.state().presentation.genes;
    if (!own.empty()) return own;
    const model::Markers* markers = currentMarkers(app.engine);
    const PlottedGroups types = plottedGroups(app, "");
    return markers != nullptr && types ? plots::bestMarkers(*markers, *types) : Texts();
}

PlottedGenes plottedGenes(App& app) {
    const Texts names = listedGenes(app);
    PlottedGenes plotted{.waiting = names.empty() && (app.engine.busy() || app.engine.waiting())};
    for (const std::string& name : names) {
        const Answer answer = app.engine.query("gene/" + name);
        plotted.waiting |= !answer.arrived;
        if (answer.arrived && !answer.values) plotted.absent.push_back(name);
        if (!answer.values) continue;
        plotted.genes.push_back({name, *answer.values});
        plotted.inputs += {{answer.values}, name};
    }
    if (plotted.waiting) plotted.genes.clear();
    return plotted;
}

bool explainMissingGroups(const PlottedGroups& groups) {
    if (groups && groups->count() > 0) return false;
    groups ? ui::note("No cell has a value for " + groups->kind + ". Choose another column.")
           : ui::hint("Grouping the cells…");
    return true;
}

bool explainMissingGenes(const PlottedGenes& genes) {
    if (!genes.genes.empty()) return false;
    genes.waiting ? ui::hint("Reading the genes…")
                  : ui::note("There are no genes to plot. Type or paste some under “Genes”.");
    return true;
}

}  // namespace cellproof::viewer
