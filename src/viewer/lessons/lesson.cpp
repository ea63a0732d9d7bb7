#include "viewer/lessons/lesson.hpp"

#include <algorithm>

#include "viewer/app.hpp"
#include "viewer/host.hpp"
#include "viewer/steps/advanced/plan.hpp"
#include "viewer/steps/blind/key_tabs.hpp"
#include "viewer/widgets/draw.hpp"
#include "viewer/widgets/widgets.hpp"

namespace cellproof::viewer {
namespace {

void turnToPage(App& app, const Json& pages, int number) {
    app.lesson.page = number;
    app.lesson.game.centres.clear();
    app.lesson.game.endings.clear();
    const Json page = pages[number];
    if (page["step"].exists()) app.view.step = page["step"].text();
    if (page["tab"].text() == "Predictions") app.view.of<PlanView>().tab = PlanView::predictionsTab;
    if (page["colouring"].exists()) app.view.colouring = page["colouring"].text();
    if (page["run"].text() == "all") app.engine.send(Command("run"));
    if (page["kmeans"].exists()) app.engine.send(Command("run").text("stage", "pca"));
}

}  // namespace

bool lessonPanel(App& app) {
    const Json lesson = app.page["lesson"], pages = lesson["pages"];
    if (!lesson.exists()) return false;
    if (app.lesson.start != lesson["start"].integer()) {
        app.lesson = {.start = lesson["start"].integer()};
        turnToPage(app, pages, 0);
    }
    const int number = app.lesson.page;
    const Json page = pages[number];
    const ui::IdScope scope("lesson");
    ui::finding(std::to_string(number + 1) + " of " + std::to_string(pages.size()) + ": " + page["title"].text(),
                page["text"].text());
    if (ui::button("Previous page", number > 0)) turnToPage(app, pages, number - 1);
    ui::sameLine();
    if (ui::button("Next page", number + 1 < pages.size())) turnToPage(app, pages, number + 1);
    ui::sameLine();
    if (ui::button("Leave the lesson")) host::call("leave_lesson");
    if (!page["kmeans"].exists()) return false;
    kmeansGame(app, std::clamp(page["kmeans"].integer(), 1, 20));
    return true;
}

}  // namespace cellproof::viewer
