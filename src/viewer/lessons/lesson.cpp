#include "viewer/lessons/lesson.hpp"

#include "viewer/host.hpp"
#include "viewer/widgets/draw.hpp"
#include "viewer/widgets/parts.hpp"

namespace cellproof::viewer {
namespace {

/// That of the open study.
struct OpenLesson {
    static constexpr auto topic = "lesson";
    struct Page {
        std::string title, text, step, tab, run;
        std::optional<std::string> colouring;
        std::optional<int> kmeans;
    };
    std::string name;
    std::vector<Page> pages;
};

struct OfferedLessons {
    static constexpr auto topic = "lessons";
    struct Lesson {
        std::string name, title, summary;
    };
    std::vector<Lesson> lessons;
};

void rememberLesson(const Engine& engine, const std::string& name, int page) {
    engine.send(Command("present").encoded("as", Record().text("lesson", name).number("lesson_page", page).json()));
}

void showLessonPage(App& app, const OpenLesson& lesson, int number) {
    app.lesson.page = std::clamp<int>(number, 0, lesson.pages.size() - 1);
    const OpenLesson::Page& page = lesson.pages[app.lesson.page];
    // Older lessons look for the predictions in the step Plan.
    if (!page.step.empty()) app.view.go(page.tab == "Predictions" ? "Blind test" : page.step, page.tab);
    if (page.colouring) app.view.colouring = *page.colouring;
    if (page.run == "all") app.engine.send(Command("run"));
    if (page.kmeans) app.engine.send(Command("run").text("stage", "pca"));
}

void turnLessonPage(App& app, const OpenLesson& lesson, int number) {
    rememberLesson(app.engine, lesson.name, number);
    showLessonPage(app, lesson, number);
}

}  // namespace

bool lessonPanel(App& app) {
    const OpenLesson& lesson = app.published<OpenLesson>();
    const model::Presentation& remembered = app.engine.state().presentation;
    if (lesson.pages.empty() || lesson.name != remembered.lesson) {
        app.lesson = {};
        return false;
    }
    if (std::exchange(app.lesson.name, lesson.name) != lesson.name) showLessonPage(app, lesson, remembered.lessonPage);
    const int number = app.lesson.page, pages = lesson.pages.size();
    const OpenLesson::Page& page = lesson.pages[number];
    const ui::IdScope scope("lesson");
    ui::finding(std::to_string(number + 1) + " of " + std::to_string(pages) + ": " + page.title, page.text);
    if (ui::button("Previous page", number > 0)) turnLessonPage(app, lesson, number - 1);
    ui::sameLine();
    if (ui::button("Next page", number + 1 < pages)) turnLessonPage(app, lesson, number + 1);
    ui::sameLine();
    if (ui::button("Leave the lesson")) rememberLesson(app.engine, "", 0);
    if (!page.kmeans) return false;
    kmeansGame(app, std::clamp(*page.kmeans, 1, 20));
    return true;
}

void lessonList(App& app) {
    app.lesson = {};
    const auto& lessons = app.published<OfferedLessons>().lessons;
    if (!lessons.empty()) ui::heading("Guided lessons");
    for (const auto& [name, title, summary] : lessons) {
        if (textWithButton(summary, title)) host::call("start_lesson", Record().text("name", name));
    }
}

}  // namespace cellproof::viewer
