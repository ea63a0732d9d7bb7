#include <algorithm>

#include "base/text.hpp"
#include "figure/p_value.hpp"
#include "plots/comparison.hpp"
#include "viewer/host.hpp"
#include "viewer/map/map.hpp"
#include "viewer/steps/compare/compare.hpp"
#include "viewer/widgets/draw.hpp"
#include "viewer/widgets/parts.hpp"

namespace cellproof::viewer {
namespace {

constexpr std::size_t changedGenesListed = 25;

struct PlannedOwnSets {
    static constexpr auto place = "/pathways";
    Named<std::string> ownSets;
};

struct ConditionsView {
    bool editsDesign = false;
    std::string filter;
    std::string gene;  // The one that is marked.
    std::string collection;
    // The volcano has too many genes to make in every frame.
    Answer volcanoFrom;
    std::string volcanoMarks;
    Figure volcano;
};

void chooseComparedType(App& app, const Compared& compared) {
    const auto& types = compared.conditions->types;
    const auto cell = [&](int row, int column) {
        if (column == 0) return types[row].name;
        return types[row].whyNoTest.empty() ? withCommas(column == 1 ? types[row].up : types[row].down) : "–";
    };
    const ui::IdScope scope("types");
    const auto chosen = ui::choiceTable({{"Cell type"}, {"Genes up", Align::Right}, {"Down", Align::Right}},
                                        types.size(), cell, {[&](int row) { return types[row].name; }, compared.type},
                                        "Changed genes by cell type, " + plots::titleOf(*compared.conditions));
    if (!chosen) return;
    model::Presentation presentation = app.engine.state().presentation;
    presentation.comparedType = types[*chosen].name;
    app.engine.present(presentation);
}

void listChangedGenes(App& app, const model::ChangedGenes& genes, const std::string& title) {
    ConditionsView& view = app.view.of<ConditionsView>();
    view.filter = ui::textField("Search the genes", view.filter, "Search genes").value_or(view.filter);
    const std::string sought = lowerCase(view.filter);
    std::vector<int> rows;
    Texts names;
    for (int gene = 0; gene < std::ssize(genes.gene) && rows.size() < changedGenesListed; ++gene) {
        if (lowerCase(genes.gene[gene]).find(sought) == std::string::npos) continue;
        rows.push_back(gene);
        names.push_back(genes.gene[gene]);
    }
    if (rows.empty()) return ui::note("No gene with enough counts has this in its name. Try fewer letters.");
    const auto cell = [&](int row, int column) {
        if (column == 0) return names[row];
        if (column == 1) return decimal(genes.logFoldChange[rows[row]], 2);
        return genes.adjustedP.empty() ? "–" : pValueText(genes.adjustedP[rows[row]]);
    };
    const int marked = std::ranges::find(names, view.gene) - names.begin();
    if (const auto clicked =
            ui::choiceTable({{"Gene"}, {"log2 FC", Align::Right}, {"Adj. p", Align::Right}}, rows.size(), cell,
                            {[&](int row) { return names[row]; }, marked}, "Top genes, " + title))
        view.gene = names[*clicked];
    ui::hint("The first " + withCommas(rows.size()) + " of " + countOf(genes.gene.size(), "gene") + ".");
    if (ui::button("Plot these genes")) plotGenes(app, names);
    if (app.engine.state().shared) return;
    ui::sameLine();
    if (ui::button("Save conditions.csv")) host::saveFile("conditions.csv");
}

void showVolcano(App& app, const Compared& compared, float height) {
    ConditionsView& view = app.view.of<ConditionsView>();
    const auto* genes = app.engine.ask<model::ChangedGenes>(compared.query("conditions"));
    if (genes == nullptr) return;
    const Answer answer = app.engine.query(compared.query("conditions"));
    const std::string marks = plots::titleOf(*compared.conditions, compared.type) + "\n" + view.gene;
    if (view.volcanoFrom.message != answer.message || marks != view.volcanoMarks)
        view.volcano = plots::volcanoOf(*compared.conditions, compared.type, *genes, view.gene);
    view.volcanoFrom = answer;
    view.volcanoMarks = marks;
    view.volcano.height = height;
    if (const auto clicked = ui::figure(view.volcano)) view.gene = genes->gene[*clicked];
}

void showPathways(App& app, const Compared& compared) {
    const auto* sets = app.engine.ask<std::vector<model::Pathway>>(compared.query("response_pathways"));
    if (sets == nullptr) return;
    if (sets->empty()) return ui::note("No gene set stands out in this cell type, or none could be tested.");
    std::string& collection = app.view.of<ConditionsView>().collection;
    const Texts collections = plots::collectionsOf(*sets);
    int shown = placeOf(collections, collection);
    if (collections.size() > 1) shown = ui::tabs(collections, shown).value_or(shown);
    collection = collections[shown];
    const std::vector<model::Pathway> drawn = plots::clearestPathways(*sets, collection);
    if (const auto clicked = ui::figure(plots::pathwaysOf(*compared.conditions, compared.type, drawn)))
        plotGenes(app, drawn[*clicked].genes);
    ui::hint("Point at a set to see its leading genes, and click it to plot them.");
}

}  // namespace

Compared comparedNow(const Engine& engine) {
    const auto all = model::comparisonsOf(engine.state().summary);
    if (all.empty()) return {};
    const model::Presentation& chosen = engine.state().presentation;
    const auto treated =
        std::ranges::find_if(all, [&](const auto& one) { return one.treated == chosen.comparedCondition; });
    const int comparison = treated == all.end() ? 0 : treated - all.begin();
    const auto& types = all[comparison].types;
    auto type = std::ranges::find(types, chosen.comparedType, &model::Conditions::Type::name);
    if (type == types.end())
        type = std::ranges::max_element(types, {}, [](const auto& one) { return one.up + one.down; });
    return {&all[comparison], comparison, static_cast<int>(type - types.begin())};
}

void chooseComparison(App& app) {
    const auto all = model::comparisonsOf(app.engine.state().summary);
    if (all.size() < 2) return;
    Texts titles;
    for (const model::Conditions& one : all) titles.push_back(plots::titleOf(one));
    if (const auto chosen = ui::dropdown("Comparison", titles, comparedNow(app.engine).comparison)) {
        model::Presentation presentation = app.engine.state().presentation;
        presentation.comparedCondition = all[*chosen].treated;
        app.engine.present(presentation);
    }
}

void chooseGeneSets(App& app) {
    if (app.engine.state().shared) return;
    if (ui::button("Use a GMT file", !app.engine.busy())) host::call("pick_gene_sets");
    if (app.engine.planned<PlannedOwnSets>().ownSets.empty()) return;
    ui::sameLine();
    if (ui::button("Use the built-in sets"))
        app.engine.sendAndRun(setCommand("/pathways/own_sets").encoded("value", "{}"));
}

void plotGenes(App& app, const Texts& genes) {
    model::Presentation presentation = app.engine.state().presentation;
    presentation.genes = genes;
    app.engine.present(presentation);
    app.view.go("Plots");
}

void conditionsPanel(App& app) {
    const Compared compared = comparedNow(app.engine);
    bool& editsDesign = app.view.of<ConditionsView>().editsDesign;
    if (compared.conditions == nullptr || editsDesign) {
        chooseConditionColumns(app);
        if (compared.conditions != nullptr && ui::button("Back to the genes")) editsDesign = false;
        return showFindings(app, "conditions");
    }
    chooseComparison(app);
    chooseComparedType(app, compared);
    if (!app.engine.state().shared && ui::button("Change what is compared")) editsDesign = true;
    chooseGeneSets(app);
    const model::Conditions::Type& type = compared.conditions->types[compared.type];
    ui::heading(type.name);
    for (const std::string& remark : {type.whyNoTest, type.leftOut}) {
        if (!remark.empty()) ui::note(remark, ui::Tone::Warning);
    }
    const auto* genes = app.engine.ask<model::ChangedGenes>(compared.query("conditions"));
    if (genes != nullptr && !genes->gene.empty())
        listChangedGenes(app, *genes, plots::titleOf(*compared.conditions, compared.type));
    showFindings(app, "conditions");
}

void conditionsCentre(App& app) {
    const Compared compared = comparedNow(app.engine);
    if (compared.conditions == nullptr) return mapPanel(app);
    const model::Conditions::Type& type = compared.conditions->types[compared.type];
    if (!type.whyNoTest.empty()) return ui::note(type.name + " was not tested. " + type.whyNoTest);
    const Box area = ui::nextBox(0, ImGui::GetContentRegionAvail().y);
    if (area.width() < area.height() * 1.2f || area.width() < 700) {
        showVolcano(app, compared, std::max(240.f, area.height() - 450));
        return showPathways(app, compared);
    }
    const float middle = area.left + area.width() * .45f;
    ui::region("volcano", {area.left, area.top, middle, area.bottom}, {},
               [&] { showVolcano(app, compared, std::min(area.height() - 110, area.width() * .55f)); });
    ui::region("pathways", {middle + 20, area.top, area.right, area.bottom}, {}, [&] { showPathways(app, compared); });
}

}  // namespace cellproof::viewer
