#include "viewer/steps/compare/conditions.hpp"

#include <algorithm>
#include <utility>

#include "base/text.hpp"
#include "figure/sample_shares.hpp"
#include "viewer/app.hpp"
#include "viewer/host.hpp"
#include "viewer/map/map.hpp"
#include "viewer/widgets/draw.hpp"
#include "viewer/widgets/p_value.hpp"
#include "viewer/widgets/parts.hpp"
#include "viewer/widgets/widgets.hpp"

namespace cellproof::viewer {
namespace {

std::string conditionPText(const Json& p) {
    return p.exists() ? pValueText(p.number()) : "–";
}

/// The comparison takes a moment, so a changed column needs no press of Continue.
void keepCompared(App& app) {
    const model::State& state = app.engine.state();
    const bool withPathways = std::ranges::count(state.stages, "responses", &model::State::Stage::name) > 0;
    const std::string last = withPathways ? "responses" : "conditions";
    if (app.engine.stageDone(last)) return app.view.of<ConditionsView>().lastAttempt.clear();
    if (app.engine.busy() || state.error) return;
    // One try for each plan, so that Cancel holds.
    const std::string attempt = std::to_string(state.epoch) + app.engine.plan().encoded();
    if (std::exchange(app.view.of<ConditionsView>().lastAttempt, attempt) == attempt) return;
    app.engine.send(Command("run").text("stage", last));
}

int chosenCellType(const App& app) {
    return placeOf(app.engine.summary()["conditions"]["types"].texts("name"), app.view.of<ConditionsView>().type);
}

/// Returns whether the chosen type's genes have arrived.
bool deriveConditionRows(App& app) {
    ConditionsView& view = app.view.of<ConditionsView>();
    const std::string query = "conditions/" + std::to_string(chosenCellType(app));
    const Json rows = app.engine.query(query).json;
    if (!rows.exists()) return false;
    const std::string source = std::to_string(app.engine.state().revision) + query + "/" + view.filter;
    if (source == view.derivedFrom) return true;
    view.derivedFrom = app.engine.waiting() ? "" : source;
    view.matchingRows.clear();
    std::vector<Volcano::Gene> higher, lower;
    const std::string sought = lowerCase(view.filter);
    for (const Json& row : rows.items()) {
        Volcano::Gene gene{row["gene"].text(), row["log_fold_change"].number(), row["adjusted_p"].number()};
        if (lowerCase(gene.name).find(sought) != std::string::npos) view.matchingRows.push_back(row);
        (gene.logFoldChange > 0 ? higher : lower).push_back(std::move(gene));
    }
    higher.insert(higher.end(), lower.rbegin(), lower.rend());
    view.volcanoGenes = std::make_shared<const std::vector<Volcano::Gene>>(std::move(higher));
    return true;
}

void showConditionTable(App& app) {
    const std::vector<Json>& rows = app.view.of<ConditionsView>().matchingRows;
    if (rows.empty()) return ui::note("No gene with enough counts has this in its name. Try fewer letters.");
    const auto geneAt = [&](int row) { return rows[row]["gene"].text(); };
    ui::RowChoice choice{.label = geneAt};
    const int shown = std::min<int>(rows.size(), 50);
    for (int row = 0; row < shown; ++row) {
        if (app.view.colouring == "gene/" + geneAt(row)) choice.selected = row;
    }
    ui::hint("The first " + withCommas(shown) + " of " + countOf(rows.size(), "gene") +
             ". Click one to mark it and colour the map.");
    const auto cell = [&](int row, int column) {
        if (column == 0) return geneAt(row);
        if (column == 1) return decimal(rows[row]["log_fold_change"].number(), 2);
        return conditionPText(rows[row][column == 2 ? "p" : "adjusted_p"]);
    };
    const auto clicked = ui::choiceTable(
        {{"Gene"}, {"log2 FC", Align::Right}, {"p", Align::Right}, {"Adj. p", Align::Right}}, shown, cell, choice);
    if (clicked) app.view.colouring = "gene/" + geneAt(*clicked);
}

void showConditionGenes(App& app, const Json& result) {
    ConditionsView& view = app.view.of<ConditionsView>();
    if (ui::button("Save conditions.csv")) host::saveFile("conditions.csv");
    ui::sameLine();
    if (ui::button("Save proportions.csv")) host::saveFile("proportions.csv");
    const Json type = result["types"][chosenCellType(app)];
    ui::heading(type["name"].text());
    if (const std::string why = type["why_no_test"].text(); !why.empty()) ui::note(why, ui::Tone::Warning);
    if (type["genes"].integer() == 0) return;
    view.filter = ui::textField("Search the genes", view.filter, "Search genes").value_or(view.filter);
    if (deriveConditionRows(app)) showConditionTable(app);
}

void showConditionVolcano(App& app, const Json& result) {
    ConditionsView& view = app.view.of<ConditionsView>();
    ui::Texts titles;
    for (const Json& type : result["types"].items()) {
        const std::string outcome =
            withCommas(type["up"].integer()) + " up, " + withCommas(type["down"].integer()) + " down";
        titles.push_back(type["name"].text() + " (" + (type["why_no_test"].text().empty() ? outcome : "not tested") +
                         ")");
    }
    if (const auto chosen = ui::dropdown("Cell type", titles, chosenCellType(app))) {
        view.type = result["types"][*chosen]["name"].text();
        view.showsGenes = true;
    }
    const Json type = result["types"][chosenCellType(app)];
    if (const std::string leftOut = type["left_out"].text(); !leftOut.empty()) ui::note(leftOut, ui::Tone::Warning);
    if (const std::string why = type["why_no_test"].text(); !why.empty()) {
        return ui::note(type["genes"].integer() > 0 ? why + " The fold changes are under Genes, on the right." : why);
    }
    if (!deriveConditionRows(app)) return;
    const auto& genes = *view.volcanoGenes;
    Volcano volcano{countOf(genes.size(), "gene") + ", on counts summed per sample", result["treated"].text(),
                    result["control"].text(), view.volcanoGenes};
    if (app.view.colouring.starts_with("gene/")) {
        const auto found = std::ranges::find(genes, app.view.colouring.substr(5), &Volcano::Gene::name);
        if (found != genes.end()) volcano.selected = found - genes.begin();
    }
    Figure figure = volcanoFigure(std::move(volcano));
    figure.height = std::max(figure.height, ImGui::GetContentRegionAvail().y - 44);
    if (const auto clicked = ui::figure(figure)) {
        app.view.colouring = "gene/" + genes[*clicked].name;
    }
}

void showProportions(App& app, const Json& result) {
    SampleShares shares{.control = result["control"].text(),
                        .treated = result["treated"].text(),
                        .paired = result["paired"].flag(),
                        .resultTitle = "Adj. p",
                        .selected = chosenCellType(app)};
    for (const Json& type : result["types"].items()) {
        shares.rows.push_back({type["name"].text(), {}, conditionPText(type["proportion"]["adjusted_p"])});
    }
    for (int i = 0; i < result["samples"].size(); ++i) {
        const Json sample = result["samples"][i];
        if (!sample["used"].flag()) continue;
        shares.samples.push_back({sample["name"].text(), sample["treated"].flag(), sample["cells"].integer()});
        for (int type = 0; type < shares.rows.size(); ++type) {
            shares.rows[type].cells.push_back(result["types"][type]["cells"][i].integer());
        }
    }
    ui::hint(std::string(shares.paired ? "A dot is a sample, and a line joins a donor's two." : "A dot is a sample.") +
             " Shares add up to 100%, so when one type grows, the others shrink. If the treatment splits one type into "
             "two clusters, give both the same name.");
    if (const auto clicked = ui::figure(sampleSharesFigure(std::move(shares)))) {
        app.view.of<ConditionsView>().type = result["types"][*clicked]["name"].text();
        app.view.of<ConditionsView>().showsGenes = true;
    }
}

}  // namespace

void conditionsPanel(App& app) {
    ConditionsView& view = app.view.of<ConditionsView>();
    const Json result = app.engine.summary()["conditions"];
    if (app.engine.plan()["conditions"]["column"].exists()) {
        view.showsGenes = ui::tabs({"Columns", "Genes"}, view.showsGenes).value_or(view.showsGenes);
    }
    if (view.showsGenes && result["types"].exists()) {
        showFindings(app, "conditions");
        return showConditionGenes(app, result);
    }
    chooseConditionColumns(app);
    if (std::ranges::count(app.engine.state().stages, "conditions", &model::State::Stage::name) > 0) {
        keepCompared(app);
        showFindings(app, "conditions");
    } else if (app.engine.plan()["conditions"]["column"].exists()) {
        explainUnreadConditions(app);
    }
}

void conditionsCentre(App& app) {
    ConditionsView& view = app.view.of<ConditionsView>();
    const Json result = app.engine.summary()["conditions"];
    if (!result["types"].exists()) return mapPanel(app);
    view.figure = ui::tabs({"Volcano", "Proportions", "Map"}, view.figure).value_or(view.figure);
    if (view.figure == ConditionsView::map) return mapPanel(app);
    if (app.engine.input()["simulated"].flag()) ui::hint("Simulated cells.");
    view.figure == ConditionsView::volcano ? showConditionVolcano(app, result) : showProportions(app, result);
}

}  // namespace cellproof::viewer
