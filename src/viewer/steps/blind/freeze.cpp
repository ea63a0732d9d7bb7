#include "viewer/host.hpp"
#include "viewer/steps/blind/blind.hpp"

namespace cellproof::viewer {
namespace {

struct FreezeView {
    bool wasFrozen = false;
};

std::string discardedFreezeText(const std::string& hash) {
    return "A change has ended the freeze " + hash.substr(0, 8) +
           "…, so its record no longer describes this study. Freeze again under Blind test. If you undo the change "
           "first, you get the same record.";
}

void showRecordCheck(App& app) {
    if (app.engine.state().shared) return;
    if (ui::button("Check a record")) {
        host::pickText([&app](const std::string& name, const std::string& text) {
            app.engine.send(Command("check_freeze").text("name", name).text("text", text));
        });
    }
    const auto& check = app.engine.state().summary.freezeCheck;
    if (!check) return;
    ui::note(check->text, check->matches ? ui::Tone::Good : ui::Tone::Warning);
    if (!check->samePlan && !app.engine.keyOpen() && ui::button("Replace my plan with the record's"))
        app.engine.send(Command("use_checked_plan"));
}

void offerFreeze(App& app) {
    const Engine& engine = app.engine;
    ui::paragraph("The key is sealed: nothing that clusters or names the cells has seen which cell has which label.");
    if (ui::primaryButton("Freeze the study", engine.complete() && !engine.busy())) engine.send(Command("freeze"));
    ui::hint(engine.complete() ? "This records the plan, predictions, clusters and names as they are now. Then you "
                                 "can open the key, and see the scores."
                               : "Only a finished study can be frozen. Run it with the button below.");
    if (const std::string& hash = engine.state().summary.discardedFreeze; !hash.empty() && app.view.problem.empty())
        ui::note(discardedFreezeText(hash), ui::Tone::Warning);
    showRecordCheck(app);
}

}  // namespace

void freezePanel(App& app) {
    const Engine& engine = app.engine;
    const std::string& hash = engine.state().summary.freeze;
    if (hash.empty()) return offerFreeze(app);
    ui::finding("Frozen, with the SHA-256 hash", hash.substr(0, 32) + "\n" + hash.substr(32));
    if (!engine.keyOpen()) {
        if (ui::primaryButton("Open the key", engine.complete() && !engine.busy())) engine.send(Command("open_key"));
        ui::hint("A change before then ends the freeze. Any change afterwards is marked as exploratory.");
    } else if (engine.state().summary.exploratory) {
        ui::note("The study is exploratory. The record is of the study as it was frozen.", ui::Tone::Warning);
    }
    if (ui::button("Save the record")) host::saveFile("freeze.json");
    if (!engine.state().shared) ui::sameLine();
    showRecordCheck(app);
}

void announceDiscardedFreeze(App& app) {
    const model::Summary& summary = app.engine.state().summary;
    const bool wasFrozen = std::exchange(app.view.of<FreezeView>().wasFrozen, !summary.freeze.empty());
    if (wasFrozen && !summary.discardedFreeze.empty()) app.view.problem = discardedFreezeText(summary.discardedFreeze);
}

}  // namespace cellproof::viewer
