#include "viewer/shell/frame_parts.hpp"
#include "viewer/shell/steps.hpp"
#include "viewer/steps/data/preview.hpp"
#include "viewer/widgets/draw.hpp"
#include "viewer/widgets/widgets.hpp"

namespace cellproof::viewer {
namespace {

/// The error on screen, and what the user had done when it came.
struct ErrorView {
    std::string text;
    std::string_view step, tab;
    int commands = 0;
};

void dismissError(App& app, const std::string& error) {
    const std::optional<std::string>& refusal = app.engine.state().error;
    if (refusal && error.ends_with(*refusal)) app.engine.send(Command("dismiss_error"));
    app.view.problem.clear();
}

/// An error ends when the user tries again or goes elsewhere. One that keeps the study from finishing stays.
void endOutlivedError(App& app, const std::string& error) {
    const Place place = placeShown(app);
    ErrorView& shown = app.view.of<ErrorView>();
    const ErrorView before = std::exchange(shown, {error, place.step.name, place.tab.name, app.engine.commandsSent()});
    if (error.empty() || error != before.text) return;
    const bool left = before.step != shown.step || before.tab != shown.tab;
    if (left && app.engine.complete()) return dismissError(app, error);
    if (left || before.commands != shown.commands) app.view.problem.clear();
}

std::string errorOf(const App& app) {
    return app.view.problem.empty() ? app.engine.state().error.value_or("") : app.view.problem;
}

}  // namespace

float drawError(App& app, Box box) {
    endOutlivedError(app, errorOf(app));
    const std::string error = errorOf(app);
    if (error.empty()) return 0;
    const float height =
        std::min(box.height() / 2, ui::wrappedHeight(error, ui::Font::Body, box.width() - 2 * pageMargin) + 66);
    box.bottom = box.top + height;
    ui::fill(box, ui::theme().danger.withAlpha(.11f));
    ui::fill({box.left, box.top, box.left + 3, box.bottom}, ui::theme().danger);
    ui::region("error", box, {pageMargin, 12}, [&] {
        ui::paragraph(error);
        if (ui::button("Dismiss")) dismissError(app, error);
        if (placeShown(app).step.name == "Data") return;
        ui::sameLine();
        offerSample(app);
    });
    return height;
}

}  // namespace cellproof::viewer
