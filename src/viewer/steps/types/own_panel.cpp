#include <algorithm>

#include "model/gene_names.hpp"
#include "viewer/steps/types/types.hpp"
#include "viewer/widgets/parts.hpp"

namespace cellproof::viewer {
namespace {

struct OwnPanelView {
    int edited = 0;
};

/// The other types refer to a type by its name, and must follow it.
void renameListedType(std::vector<ListedType>& types, int edited, const std::string& name) {
    const std::string old = types[edited].name;
    for (ListedType& type : types) {
        if (type.within == old) type.within = name;
        std::ranges::replace(type.outranks, old, name);
    }
    types[edited].name = name;
}

/// Returns whether the user changed it.
bool editListedType(std::vector<ListedType>& types, int edited, const Texts& names) {
    ListedType& type = types[edited];
    const auto name = ui::textSetting({"Type name", ""}, type.name, "");
    if (name && !name->empty()) renameListedType(types, edited, *name);
    const auto genes = ui::textSetting({"Marker genes", ""}, genesOfType(type), "Symbols or ids");
    if (genes) type.genes = splitGeneNames(*genes);
    Texts parents{"No other type"};
    parents.insert(parents.end(), names.begin(), names.begin() + edited);
    const auto parent = ui::choice({"Subtype of", "A subtype competes only once its type has won."}, parents,
                                   placeOf(parents, type.within.value_or("")));
    if (parent) type.within = *parent == 0 ? std::nullopt : std::optional(parents[*parent]);
    const bool removed = ui::button("Remove this type");
    if (removed) types.erase(types.begin() + edited);
    return name || genes || parent || removed;
}

}  // namespace

std::string genesOfType(const ListedType& type) {
    std::string text;
    for (const std::string& gene : type.genes) text += (text.empty() ? "" : " ") + gene;
    return text;
}

void setOwnPanel(const App& app, const std::vector<ListedType>& types) {
    changeAndRun(app, setCommand("/names/own_panel").encoded("value", jsonText(toJson(types))));
}

void editOwnPanel(App& app, const std::vector<ListedType>& types) {
    int& edited = app.view.of<OwnPanelView>().edited;
    std::vector<ListedType> changed = types;
    if (ui::button("Add a type")) {
        edited = types.size();
        changed.push_back({"Type " + std::to_string(edited + 1)});
        setOwnPanel(app, changed);
    }
    if (types.empty()) return;
    Texts names;
    for (const ListedType& type : types) names.push_back(type.name);
    const int shown = std::min<int>(edited, types.size() - 1);
    edited = ui::choice({"Type to edit", ""}, names, shown).value_or(edited);
    if (editListedType(changed, shown, names)) setOwnPanel(app, changed);
}

}  // namespace cellproof::viewer
