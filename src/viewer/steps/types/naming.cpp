#include "base/text.hpp"
#include "model/clusters.hpp"
#include "viewer/host.hpp"
#include "viewer/steps/data/preview.hpp"
#include "viewer/steps/types/types.hpp"
#include "viewer/widgets/parts.hpp"

namespace cellproof::viewer {
namespace {

struct PlannedNaming {
    static constexpr auto place = "/names";
    std::string panel;
    std::optional<std::string> reference;
    std::vector<ListedType> ownPanel;
};

/// One type a line, for editing by hand.
std::string panelFile(const std::vector<ListedType>& types) {
    std::string lines;
    for (const ListedType& type : types) lines += (lines.empty() ? "\n  " : ",\n  ") + jsonText(toJson(type));
    return "{\"types\": [" + lines + "\n]}\n";
}

void chooseReference(App& app) {
    ui::heading("By labelled cells");
    if (askQuestion(app)) return;
    if (!app.engine.planned<PlannedNaming>().reference) {
        ui::hint("Name each cell after a reference: a matrix with a column or table of labels, or a result.h5ad.");
        if (ui::button("Add a reference")) host::call("pick_reference", Record().text("kind", "files"));
        ui::sameLine();
        if (ui::button("Add its folder")) host::call("pick_reference", Record().text("kind", "folder"));
        return;
    }
    if (ui::button("Remove the reference")) changeAndRun(app, Command("remove_reference"));
    if (const auto* reference = app.engine.ask<model::Reference>("reference")) {
        ui::hint("The cells are named after “" + reference->column + "” of " + reference->name + ": " +
                 listOf(reference->labels, 12) + ". The atlas and the markers rest until it is removed.");
    }
}

void chooseMarkerPanel(App& app, const model::Panel* panel) {
    Texts ids{"atlas", "own", "auto"}, titles{"The built-in atlas", "Your own markers", "The panel that fits best"};
    for (const auto& [id, title] : panel != nullptr ? panel->builtIn : std::vector<model::Panel::BuiltIn>()) {
        ids.push_back(id);
        titles.push_back(title);
    }
    if (const auto chosen = ui::choice({"Names from", "The atlas goes by the species and tissue under Data."}, titles,
                                       placeOf(ids, app.engine.planned<PlannedNaming>().panel)))
        changeAndRun(app, setCommand("/names/panel").text("value", ids[*chosen]));
}

void showMarkerPanel(App& app, const model::Panel* panel) {
    const PlannedNaming& planned = app.engine.planned<PlannedNaming>();
    const bool own = planned.panel == "own";
    std::vector<ListedType> types;
    if (own) {
        types = planned.ownPanel;
    } else if (panel != nullptr && panel->types.is_array()) {
        readJson(panel->types, types);
    }
    if (!own && types.empty()) return;
    ui::heading("The markers in use");
    ui::gap();
    if (ui::button("Save the panel", !types.empty())) host::saveText("panel.json", panelFile(types));
    ui::sameLine();
    if (own) {
        editOwnPanel(app, types);
    } else if (ui::button(planned.ownPanel.empty() ? "Edit a copy" : "Replace your own with a copy")) {
        setOwnPanel(app, types);
        changeAndRun(app, setCommand("/names/panel").text("value", "own"));
    }
    if (panel != nullptr && !panel->missingGenes.empty())
        ui::note("Not in these data, so left out: " + listOf(panel->missingGenes, 12) + ".");
    if (types.empty()) return;
    const auto cell = [&](int row, int column) {
        return column == 1 ? genesOfType(types[row]) : (types[row].within ? "    " : "") + types[row].name;
    };
    ui::table({{"Type"}, {"Its genes"}}, types.size(), cell, "Marker panel");
}

}  // namespace

void namingPanel(App& app) {
    const auto* panel = app.engine.ask<model::Panel>("panel");
    chooseMarkerPanel(app, panel);
    ui::heading("By your own markers");
    ui::hint("A table of types and genes, lines such as “B cells: MS4A1, CD79A”, or a saved panel.");
    if (ui::button("Paste markers")) host::call("paste_markers");
    ui::sameLine();
    if (ui::button("Load markers")) host::call("pick_markers");
    chooseReference(app);
    showMarkerPanel(app, panel);
    ui::gap();
    showFindings(app, "names");
}

}  // namespace cellproof::viewer
