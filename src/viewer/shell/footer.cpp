#include <algorithm>
#include <cmath>

#include "base/text.hpp"
#include "viewer/app.hpp"
#include "viewer/shell/frame_parts.hpp"
#include "viewer/shell/steps.hpp"
#include "viewer/widgets/draw.hpp"
#include "viewer/widgets/widgets.hpp"

namespace cellproof::viewer {
namespace {

std::string timeLeft(std::optional<double> seconds) {
    if (!seconds) return "estimating the time left";
    const int whole = std::max(1., std::ceil(*seconds));
    return "about " + (whole < 90 ? countOf(whole, "second") : countOf((whole + 30) / 60, "minute")) + " left";
}

void showProgress(const Engine& engine) {
    const auto [title, share, secondsLeft] =
        engine.progress().value_or(model::Progress{engine.running() ? "Starting" : "Looking at the files"});
    ui::progressBar(share);
    const Box text = ui::reserve(ui::availableWidth() - ui::buttonWidth("Cancel") - 8, 38);
    ui::drawText({text.left, text.top, text.right, text.top + 20}, title, ui::Font::Strong, ui::theme().text);
    ui::drawText({text.left, text.top + 20, text.right, text.bottom},
                 percent(share) + " done, " + timeLeft(secondsLeft), ui::Font::Small, ui::theme().muted);
    ui::moveTo({text.right + 8, text.top + 3});
    if (ui::button("Cancel")) engine.send(Command("cancel"));
}

bool offersRun(const App& app) {
    return !app.engine.complete();
}

}  // namespace

float footerHeight(const App& app, bool withNext) {
    if (app.engine.busy()) return 78;
    return app.engine.state().input && (offersRun(app) || (withNext && !placeShown(app).next.empty())) ? 62 : 0;
}

void footerPanel(App& app, bool withNext) {
    if (app.engine.busy()) return showProgress(app.engine);
    if (offersRun(app)) {
        const bool begun = app.engine.stageDone("read");
        if (ui::primaryButton(begun ? "Continue the study" : "Run the study")) app.engine.send(Command("run"));
    } else if (const std::string next(placeShown(app).next); withNext && !next.empty()) {
        // One control on every step, so that it keeps the keyboard's focus.
        if (ui::primaryButton("Next", true, ": " + next)) app.view.go(next);
    }
}

}  // namespace cellproof::viewer
