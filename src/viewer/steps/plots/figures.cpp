#include <algorithm>

#include "base/text.hpp"
#include "plots/composition.hpp"
#include "viewer/map/explore_picker.hpp"
#include "viewer/map/map.hpp"
#include "viewer/steps/plots/plots.hpp"
#include "viewer/widgets/parts.hpp"

namespace cellproof::viewer {
namespace {

// More would leave each violin thinner than a line.
constexpr int mostSplitLevels = 24;

struct PlotOnScreen {
    KeptWhileSame<Figure> figure;
    std::string search;
};

/// The genes, and then the measures, scores and antibodies.
std::vector<Colouring> violinSubjects(Engine& engine) {
    std::vector<Colouring> list = colourings(engine, "");
    std::erase_if(list, [](const Colouring& colouring) { return colouring.categorical(); });
    list.insert(list.begin(), Colouring{"", "The genes"});
    return list;
}

Colouring violinSubject(Engine& engine) {
    const std::vector<Colouring> list = violinSubjects(engine);
    const auto found = std::ranges::find(list, engine.state().presentation.violinsOf, &Colouring::query);
    return found == list.end() ? list.front() : *found;
}

PlottedGenes plottedMeasure(Engine& engine, const Colouring& measure) {
    const Values values = engine.query(measure.query).values;
    if (!values) return {.waiting = true};
    return {.genes = {{measure.title, *values, false}}, .inputs = {{values}, measure.title}};
}

std::string composedQuery(const Engine& engine) {
    return "column/" + plots::composedColumn(engine.state().summary, engine.state().presentation);
}

}  // namespace

void showPlot(App& app, const std::string& kind, std::initializer_list<PlotInputs> parts,
              const std::function<Figure()>& make) {
    PlotInputs inputs{{}, kind + jsonText(toJson(app.engine.state().presentation))};
    for (const PlotInputs& part : parts) inputs += part;
    const Figure& figure = app.view.of<PlotOnScreen>().figure.get(inputs, make);
    offerTitle(app, figure.fileName(), figure.title);
    ui::figure(figure);
}

void dotPlotPanel(App& app) {
    editGeneList(app);
    chooseGrouping(app);
    editAppearance(app, {app.engine.state().presentation.groupedBy});
}

void dotPlotCentre(App& app) {
    const model::Presentation& presentation = app.engine.state().presentation;
    const PlottedGroups groups = plottedGroups(app, presentation.groupedBy);
    const PlottedGenes genes = plottedGenes(app);
    if (explainMissingGroups(groups) || explainMissingGenes(genes)) return;
    showPlot(app, "dots", {genes.inputs, groups.inputs},
             [&] { return plots::dotPlot(genes.genes, *groups, presentation); });
}

void violinsPanel(App& app) {
    const model::Presentation& presentation = app.engine.state().presentation;
    editGeneList(app);
    ui::heading("Values");
    if (const auto query = pickColouring("Values", violinSubjects(app.engine), violinSubject(app.engine).query,
                                         app.view.of<PlotOnScreen>().search))
        changePresentation(app, [&](model::Presentation& changed) { changed.violinsOf = *query; });
    chooseSplit(app);
    chooseGrouping(app);
    Texts lists{presentation.groupedBy};
    if (!shownColumnQuery(app.engine, presentation.splitBy).empty()) lists.push_back(presentation.splitBy);
    editAppearance(app, lists);
}

void violinsCentre(App& app) {
    const model::Presentation& presentation = app.engine.state().presentation;
    const Colouring subject = violinSubject(app.engine);
    const std::string splitBy = shownColumnQuery(app.engine, presentation.splitBy);
    const bool divided = !splitBy.empty() && splitBy != presentation.groupedBy;
    const PlottedGroups groups = plottedGroups(app, presentation.groupedBy);
    const PlottedGroups split = divided ? plottedGroups(app, splitBy) : PlottedGroups();
    const PlottedGenes genes = subject.query.empty() ? plottedGenes(app) : plottedMeasure(app.engine, subject);
    if (explainMissingGroups(groups) || (divided && explainMissingGroups(split)) || explainMissingGenes(genes)) return;
    if (divided && split->count() > mostSplitLevels) {
        return ui::note("“" + split->kind + "” has " + countOf(split->count(), "value") +
                        ", and violins can be split " + withCommas(mostSplitLevels) +
                        " ways at most. Choose it under “Group by” instead.");
    }
    showPlot(app, "violins", {genes.inputs, groups.inputs, split.inputs},
             [&] { return plots::violins(genes.genes, *groups, presentation, split.groups); });
}

void compositionPanel(App& app) {
    const model::State& state = app.engine.state();
    if (!state.summary.sealedAnnotations.empty())
        ui::hint("Hidden until the key is opened: " + listOf(state.summary.sealedAnnotations, 4) + ".");
    if (state.summary.annotations.empty()) {
        return ui::note("There are no samples or columns to compare. Open several samples, or add a table under Data.");
    }
    const std::string query = composedQuery(app.engine), name = query.substr(query.find('/') + 1);
    chooseColumn(app, "Column", "It is set against the cell types.", "", &model::Presentation::composedBy, query);
    if (const auto chosen =
            ui::choice({"Bars", "When one part grows, the others seem to shrink."},
                       {"One for each " + name, "One for each cell type"}, state.presentation.typesAsBars))
        changePresentation(app, [&](model::Presentation& presentation) { presentation.typesAsBars = *chosen == 1; });
    editAppearance(app, {"", query});
}

void compositionCentre(App& app) {
    if (app.engine.state().summary.annotations.empty()) return mapPanel(app);
    const PlottedGroups types = plottedGroups(app, ""), column = plottedGroups(app, composedQuery(app.engine));
    if (explainMissingGroups(types) || explainMissingGroups(column)) return;
    showPlot(app, "composition", {types.inputs, column.inputs},
             [&] { return plots::composition(*types, *column, app.engine.state().presentation); });
}

}  // namespace cellproof::viewer
