#include "base/text.hpp"
#include "viewer/steps/blind/blind.hpp"
#include "viewer/widgets/draw.hpp"

namespace cellproof::viewer {
namespace {

constexpr int mostMappedLabels = 100;

struct KeyInPlan {
    std::string name, column;
    std::optional<Named<std::string>> mapping;
};

struct KeysInPlan {
    static constexpr auto place = "";
    std::vector<KeyInPlan> keys;
};

struct KeysView {
    int edited = -1;
};

void editKeyMapping(App& app, const KeyInPlan& key, const std::string& pointer) {
    const Texts* labels = app.engine.ask<Texts>("levels/" + key.column);
    if (labels == nullptr) return;
    if (labels->size() > mostMappedLabels) return ui::hint("With this many labels, edit the mapping in the plan file.");
    ui::hint("Give labels the same name to merge them. A label with an empty name is not scored.");
    const ui::IdScope scope("labels");
    for (const std::string& label : *labels) {
        const std::string* mapped = key.mapping ? memberOf(*key.mapping, label) : nullptr;
        const auto name = ui::textSetting({label}, mapped ? *mapped : label, "Not scored");
        if (!name) continue;
        Named<std::string> mapping = key.mapping.value_or(Named<std::string>());
        mapping[label] = *name;
        app.engine.send(setCommand(pointer + "/mapping").encoded("value", jsonText(toJson(mapping))));
    }
}

std::string keyDescription(const model::Summary& summary, const KeyInPlan& key) {
    const auto found = std::ranges::find(summary.keys, key.name, &model::Key::name);
    if (found == summary.keys.end()) return "“" + key.name + "” does not fit these cells.";
    return "“" + key.name + "”: " + countOf(found->labels.size(), "label") + " on " + countOf(found->labelled, "cell") +
           (key.name == key.column ? "." : ", from the column “" + key.column + "”.");
}

void editKey(App& app, const KeyInPlan& key, int index) {
    const ui::IdScope scope(index);
    const std::string pointer = "/keys/" + std::to_string(index);
    int& edited = app.view.of<KeysView>().edited;
    if (textWithButton(keyDescription(app.engine.state().summary, key), "Edit key " + std::to_string(index + 1)))
        edited = edited == index ? -1 : index;
    if (edited != index) return;
    if (const auto name = ui::textSetting({"Name of the key"}, key.name, ""); name && !name->empty())
        app.engine.send(setCommand(pointer + "/name").text("value", *name));
    editKeyMapping(app, key, pointer);
    if (ui::button("Remove the key")) {
        edited = -1;
        app.engine.send(removeCommand("/keys", index));
    }
}

void offerAnotherKey(App& app, const std::vector<KeyInPlan>& keys) {
    Texts options{"Choose a column…"};
    for (const model::Input::Column& column : app.engine.state().input->columns) options.push_back(column.name);
    const ui::Setting setting{"Add a key", "For a coarser key, add the column again and merge its labels."};
    const int chosen = ui::choice(setting, options, 0).value_or(0);
    if (chosen == 0) return;
    KeyInPlan key{options[chosen], options[chosen]};
    for (int copy = 2; std::ranges::count(keys, key.name, &KeyInPlan::name) > 0; ++copy)
        key.name = key.column + "_" + std::to_string(copy);
    if (key.name != key.column) app.view.of<KeysView>().edited = keys.size();
    app.engine.send(setCommand("/keys/-").encoded("value", jsonText(toJson(key))));
}

}  // namespace

void editKeys(App& app) {
    const std::vector<KeyInPlan>& keys = app.engine.planned<KeysInPlan>().keys;
    const ui::IdScope scope("keys");
    for (int index = 0; index < std::ssize(keys); ++index) editKey(app, keys[index], index);
    offerAnotherKey(app, keys);
}

}  // namespace cellproof::viewer
