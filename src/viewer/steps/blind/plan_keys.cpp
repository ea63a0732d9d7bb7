#include <algorithm>

#include "base/text.hpp"
#include "viewer/app.hpp"
#include "viewer/steps/advanced/plan.hpp"
#include "viewer/widgets/draw.hpp"
#include "viewer/widgets/parts.hpp"

namespace cellproof::viewer {
namespace {

constexpr int mostMappedLabels = 100;

std::string pointerPart(std::string_view label) {
    std::string part;
    for (const char letter : label) part += letter == '~' ? "~0" : letter == '/' ? "~1" : std::string(1, letter);
    return part;
}

void editMapping(App& app, const Json& key, const std::string& pointer) {
    const ui::Texts labels = app.engine.query("levels/" + key["column"].text()).json.texts();
    if (labels.size() > mostMappedLabels) return ui::hint("With this many labels, edit the mapping in the plan file.");
    ui::hint("Give labels the same name to merge them. A label with an empty name is not scored.");
    for (const std::string& label : labels) {
        const Json mapped = key["mapping"][label];
        if (const auto name = ui::textSetting({label}, mapped.exists() ? mapped.text() : label, "Not scored")) {
            app.engine.send(setCommand(pointer + "/mapping/" + pointerPart(label)).text("value", *name));
        }
    }
}

void editKey(App& app, const Json& key, int index) {
    const ui::IdScope scope(index);
    const std::string name = key["name"].text(), pointer = "/keys/" + std::to_string(index);
    const bool edited = app.view.of<PlanView>().editedKey == index;
    ui::heading(name);
    ui::hint((key["mapping"].size() > 0 ? "Merges the labels of the column “" : "The column “") + key["column"].text() +
             "”.");
    if (ui::button((edited ? "Close " : "Edit ") + name)) app.view.of<PlanView>().editedKey = edited ? -1 : index;
    ui::sameLine();
    if (ui::button("Remove")) {
        app.view.of<PlanView>().editedKey = -1;
        app.engine.send(removeCommand("/keys", index));
    }
    if (!edited) return;
    if (const auto renamed = ui::textSetting({"Name of the key"}, name, ""); renamed && !renamed->empty()) {
        app.engine.send(setCommand(pointer + "/name").text("value", *renamed));
    }
    editMapping(app, key, pointer);
}

void addKey(App& app) {
    const ui::Texts taken = app.engine.plan()["keys"].texts("name");
    ui::Texts options = app.engine.input()["columns"].texts("name");
    if (options.empty()) return ui::note("No column can be a key. Add a label table under Data.");
    options.insert(options.begin(), "Choose a column…");
    const auto chosen =
        ui::choice({"Add a key", "For a coarser key, add the column again and merge its labels."}, options, 0);
    if (!chosen || *chosen == 0) return;
    const std::string& column = options[*chosen];
    std::string name = column;
    for (int copy = 2; std::ranges::count(taken, name) > 0; ++copy) name = column + "_" + std::to_string(copy);
    if (name != column) app.view.of<PlanView>().editedKey = static_cast<int>(taken.size());
    app.engine.send(setCommand("/keys/-").encoded("value", Record().text("name", name).text("column", column).json()));
}

}  // namespace

void planKeysTab(App& app) {
    const Json keys = app.engine.plan()["keys"];
    if (keys.size() == 0) ui::hint("A key is a set of known labels. It stays sealed until the end, and only scores.");
    for (int index = 0; index < keys.size(); ++index) editKey(app, keys[index], index);
    ui::gap();
    addKey(app);
}

}  // namespace cellproof::viewer
