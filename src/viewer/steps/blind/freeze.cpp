#include "viewer/steps/blind/freeze.hpp"

#include "base/text.hpp"
#include "viewer/app.hpp"
#include "viewer/host.hpp"
#include "viewer/widgets/parts.hpp"

namespace cellproof::viewer {
namespace {

void showSealedKeys(const Engine& engine) {
    ui::paragraph("The key is sealed: nothing that groups or names the cells can see which cell has which label.");
    for (const Json& key : engine.summary()["keys"].items()) {
        const ui::Texts labels = key["labels"].texts();
        ui::finding(key["name"].text() + ": " + countOf(labels.size(), "label") + " on " +
                        countOf(key["labelled"].integer(), "cell"),
                    listOf(labels, 12));
    }
}

void showRecordCheck(App& app) {
    if (app.engine.state().shared) return;
    if (ui::button("Check a record")) {
        host::pickText([&app](const std::string& name, const std::string& text) {
            app.engine.send(Command("check_freeze").text("name", name).text("text", text));
        });
    }
    const Json check = app.engine.summary()["freeze_check"];
    if (!check.exists()) return;
    ui::note(check["text"].text(), check["matches"].flag() ? ui::Tone::Good : ui::Tone::Warning);
    if (!check["same_plan"].flag() && !app.engine.keyOpen() && ui::button("Replace my plan with the record's")) {
        app.engine.send(Command("use_checked_plan"));
    }
}

}  // namespace

void freezePanel(App& app) {
    const Engine& engine = app.engine;
    const bool sealed = engine.state().key == "sealed";
    const bool ready = engine.complete() && !engine.busy();
    const std::string hash = engine.summary()["freeze"].text();
    if (sealed) showSealedKeys(engine);
    if (hash.empty()) {
        if (ui::primaryButton("Freeze the study", ready)) engine.send(Command("freeze"));
        ui::hint(engine.complete() ? "This records the plan, predictions, clusters and names as they are now."
                                   : "The study must finish before it can be frozen.");
        return showRecordCheck(app);
    }

    ui::finding("Frozen, with the SHA-256 hash", hash.substr(0, 32) + "\n" + hash.substr(32));
    if (sealed) {
        if (ui::primaryButton("Open the key", ready)) engine.send(Command("open_key"));
        ui::hint("Anything that you change afterwards is marked as exploratory.");
    } else if (engine.summary()["exploratory"].flag()) {
        ui::note("The plan has changed since. The record is that of the study as it was frozen.", ui::Tone::Warning);
    }
    if (ui::button("Save the record")) host::saveFile("freeze.json");
    ui::sameLine();
    showRecordCheck(app);
}

}  // namespace cellproof::viewer
