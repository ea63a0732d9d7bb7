#include <algorithm>

#include "base/text.hpp"
#include "model/gene_names.hpp"
#include "viewer/app.hpp"
#include "viewer/host.hpp"
#include "viewer/steps/data/preview.hpp"
#include "viewer/steps/types/names.hpp"
#include "viewer/widgets/draw.hpp"
#include "viewer/widgets/parts.hpp"

namespace cellproof::viewer {
namespace {

constexpr const char* ownPanel = "/names/own_panel";

/// One command, so that a refused panel changes nothing. No `run` follows, because that would clear the refusal.
void useOwnPanel(const App& app, const std::string& types) {
    Record settings;
    for (const auto& [name, value] : app.engine.plan()["names"].members()) {
        settings.encoded(name, name == "panel" ? "\"own\"" : name == "own_panel" ? types : value.encoded());
    }
    app.engine.send(setCommand("/names").encoded("value", settings.json()));
}

/// One type a line, for editing by hand.
std::string panelFile(const Json& types) {
    std::string lines;
    for (const Json& type : types.items()) lines += (lines.empty() ? "\n  " : ",\n  ") + type.encoded();
    return "{\"types\": [" + lines + "\n]}\n";
}

std::string joined(const ui::Texts& genes) {
    std::string text;
    for (const std::string& gene : genes) text += (text.empty() ? "" : " ") + gene;
    return text;
}

/// The other types refer to a type by its name, and must follow it.
void renameType(const App& app, const Json& types, int edited, const std::string& name) {
    const std::string old = types[edited]["name"].text();
    for (int i = 0; i < types.size(); ++i) {
        const std::string place = ownPanel + ("/" + std::to_string(i));
        if (types[i]["within"].text() == old) app.engine.send(setCommand(place + "/within").text("value", name));
        if (ui::Texts others = types[i]["outranks"].texts(); std::ranges::count(others, old) > 0) {
            std::ranges::replace(others, old, name);
            app.engine.send(setCommand(place + "/outranks").texts("value", others));
        }
    }
    changeNaming(app, setCommand(ownPanel + ("/" + std::to_string(edited)) + "/name").text("value", name));
}

void editType(const App& app, const Json& types, int edited) {
    const Json type = types[edited];
    const std::string place = ownPanel + ("/" + std::to_string(edited));
    const auto name = ui::textSetting({"Type name", "What a cluster of this type is called."}, type["name"].text(), "");
    if (name && !name->empty()) renameType(app, types, edited, *name);
    if (const auto genes = ui::textSetting({"Marker genes", "Symbols or ids, separated by spaces or commas."},
                                           joined(type["genes"].texts()), "None yet")) {
        changeNaming(app, setCommand(place + "/genes").texts("value", splitGeneNames(*genes)));
    }
    ui::Texts parents = types.texts("name");
    parents.resize(edited);
    parents.insert(parents.begin(), "No other type");
    if (const auto parent = ui::choice({"Subtype of", "A subtype competes only once its type has won."}, parents,
                                       placeOf(parents, type["within"].text()))) {
        Record command = setCommand(place + "/within");
        changeNaming(app, *parent == 0 ? command.null("value") : command.text("value", parents[*parent]));
    }
    if (ui::button("Remove this type")) changeNaming(app, removeCommand(ownPanel, edited));
    ui::sameLine();
}

void editOwnPanel(App& app, const Json& types) {
    int& edited = app.view.of<NamesView>().editedType;
    if (types.size() > 0) {
        const int shown = std::min(edited, types.size() - 1);
        edited = ui::choice({"Type to edit", "Your panel is stored in the plan."}, types.texts("name"), shown)
                     .value_or(edited);
        editType(app, types, shown);
    }
    if (!ui::button("Add a type")) return;
    edited = types.size();
    const std::string type = Record().text("name", "Type " + std::to_string(edited + 1)).texts("genes", {}).json();
    changeNaming(app, setCommand(std::string(ownPanel) + "/-").encoded("value", type));
}

void choosePanel(const App& app, const Json& builtIn) {
    ui::Texts ids = builtIn.texts("id"), titles = builtIn.texts("title");
    ids.insert(ids.begin(), {"atlas", "auto", "own"});
    titles.insert(titles.begin(), {"The built-in atlas", "The one that fits best", "Your own panel"});
    if (const auto chosen = ui::choice({"Marker panel", "The cell types that a cluster can be named after."}, titles,
                                       placeOf(ids, app.engine.plan().at("/names/panel").text()))) {
        changeNaming(app, setCommand("/names/panel").text("value", ids[*chosen]));
    }
}

void chooseReference(App& app) {
    ui::heading("Reference");
    if (askQuestion(app)) return;
    if (app.engine.plan().at("/names/reference").text().empty()) {
        ui::hint("Name each cell after labelled cells: a matrix with a column or table of labels, or a result.h5ad.");
        if (ui::button("Add a reference")) host::call("pick_reference", Record().text("kind", "files"));
        ui::sameLine();
        if (ui::button("Add its folder")) host::call("pick_reference", Record().text("kind", "folder"));
        return;
    }
    if (ui::button("Remove the reference")) changeNaming(app, Command("remove_reference"));
    if (const Json reference = app.engine.query("reference").json; reference.exists()) {
        ui::hint("The cells are named after “" + reference["column"].text() + "” of " + reference["name"].text() +
                 ": " + listOf(reference["labels"].texts(), 12) +
                 ". The atlas and the markers below rest until it is removed.");
    }
}

}  // namespace

void markerPanelEditor(App& app) {
    chooseReference(app);
    ui::heading("Markers");
    const Json panel = app.engine.query("panel").json;
    const Json ownTypes = app.engine.plan().at(ownPanel);
    const bool own = app.engine.plan().at("/names/panel").text() == "own";
    const Json types = own ? ownTypes : panel["types"];
    choosePanel(app, panel["built_in"]);
    if (ui::button("Load a panel")) host::call("pick_markers");
    ui::sameLine();
    if (ui::button("Paste markers")) host::call("paste_markers");
    if (ui::button("Save the panel", types.size() > 0)) host::saveText("panel.json", panelFile(types));
    if (own) {
        editOwnPanel(app, types);
    } else if (ui::button(ownTypes.size() == 0 ? "Edit a copy" : "Replace your own panel with a copy",
                          types.size() > 0)) {
        useOwnPanel(app, types.encoded());
    }
    if (const ui::Texts missing = panel["missing_genes"].texts(); !missing.empty()) {
        ui::note("Not in these data, so left out: " + listOf(missing, 12) + ".");
    }
    if (types.size() > 0) {
        ui::table({{"Type"}, {"Its genes"}}, types.size(), [&](int row, int column) {
            if (column == 1) return joined(types[row]["genes"].texts());
            return (types[row]["within"].exists() ? "    " : "") + types[row]["name"].text();
        });
    }
    planSetting(app, "/names/min_detected");
    planSetting(app, "/names/margin");
}

}  // namespace cellproof::viewer
