#include "viewer/app.hpp"
#include "viewer/host.hpp"
#include "viewer/lessons/lesson.hpp"
#include "viewer/widgets/parts.hpp"
#include "viewer/widgets/widgets.hpp"

namespace cellproof::viewer {

void lessonList(App& app) {
    const std::vector<Json> lessons = app.page["lessons"].items();
    if (!lessons.empty()) ui::heading("Guided lessons");
    for (const Json& lesson : lessons) {
        if (textWithButton(lesson["summary"].text(), lesson["title"].text())) {
            host::call("start_lesson", Record().text("name", lesson["name"].text()));
        }
    }
}

}  // namespace cellproof::viewer
