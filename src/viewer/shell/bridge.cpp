// The viewer's only contact with JavaScript. web/page/viewer.ts has the types of both directions.
#include <emscripten/bind.h>

#include <optional>

#include "plots/files.hpp"
#include "viewer/app.hpp"
#include "viewer/host.hpp"
#include "viewer/shell/steps.hpp"
#include "viewer/shell/window.hpp"
#include "viewer/steps/share/share.hpp"
#include "viewer/widgets/exports.hpp"
#include "viewer/widgets/screen.hpp"
#include "viewer/widgets/theme.hpp"
#include "viewer/widgets/widgets.hpp"

namespace cellproof::viewer {
namespace {

using emscripten::val;

val page() {
    return val::module_property("host");
}

std::function<void(const std::string&, const std::string&)> onTextPicked;

val rectangleOf(Box box) {
    val rectangle = val::object();
    rectangle.set("x", box.left);
    rectangle.set("y", box.top);
    rectangle.set("width", box.width());
    rectangle.set("height", box.height());
    return rectangle;
}

class Viewer {
public:
    Viewer(std::string regularFont, std::string semiboldFont)
        : window_(std::move(regularFont), std::move(semiboldFont)) {}

    bool hasGraphics() const { return window_.hasGraphics(); }
    void useTheme(bool dark) { ui::useTheme(dark); }
    void setState(const std::string& json) { app_.engine.receiveState(json); }
    void setProgress(const std::string& json) { app_.engine.receiveProgress(json); }
    void finishTextEntry(std::string text) { ui::finishTextEntry(std::move(text)); }
    void textPicked(const std::string& name, const std::string& text) { onTextPicked(name, text); }
    void publish(const std::string& topic, const std::string& json) {
        app_.page.insert_or_assign(topic, Message(json));
    }
    void showProblem(std::string problem) { app_.view.problem = std::move(problem); }
    void resetView() { app_.view = {}; }
    bool waiting() const { return app_.engine.waiting(); }

    val view() const {
        val view = val::object();
        view.set("step", app_.view.step);
        view.set("tab", app_.view.tab);
        view.set("map", app_.view.map);
        view.set("colouring", app_.view.colouring);
        return view;
    }

    void setView(const val& view) {
        app_.view.step = view["step"].as<std::string>();
        app_.view.tab = view["tab"].as<std::string>();
        app_.view.map = view["map"].as<std::string>();
        app_.view.colouring = view["colouring"].as<std::string>();
    }

    val places() const {
        val places = val::array();
        for (const Step& step : stepsOf(app_.engine)) {
            for (const Tab& tab : step.tabs)
                places.call<void>("push", val::array(Texts{std::string(step.name), std::string(tab.name)}));
        }
        return places;
    }

    bool answer(int ticket, const val& given) {
        Answer answer{.arrived = true};
        if (given.isString()) {
            answer.message = std::make_shared<Message>(given.as<std::string>());
        } else if (!given.isNull()) {
            answer.values =
                std::make_shared<std::vector<float>>(emscripten::convertJSArrayToNumberVector<float>(given));
        }
        return app_.engine.receiveAnswer(ticket, std::move(answer));
    }

    bool frame(bool painted) {
        app_.engine.state().shared ? refuseMissingColouring(app_) : rememberAuthorsPlace(app_);
        const auto pending = [this] {
            return ui::Pending{page().call<bool>("commandsPending"), app_.engine.waiting(), app_.engine.busy()};
        };
        const bool more = window_.frame([this] { drawApp(app_); }, pending);
        if (painted) Window::paint();
        app_.engine.tidy();
        return more;
    }

    val screen() const {
        val controls = val::array();
        for (const ui::ShownControl& shown : ui::screen().controls) {
            val control = rectangleOf(shown.box);
            control.set("label", shown.label);
            control.set("enabled", shown.enabled);
            control.set("visible", shown.visible);
            controls.call<void>("push", control);
        }
        val result = val::object();
        result.set("texts", val::array(ui::screen().texts));
        result.set("controls", controls);
        return result;
    }

private:
    Window window_;
    App app_;
};

}  // namespace

void host::send(const std::string& command) {
    page().call<void>("send", command);
}

void host::query(const std::string& name, int ticket) {
    page().call<void>("query", name, ticket);
}

void host::call(const std::string& service, const Record& request) {
    page().call<void>("call", service, request.json());
}

void host::saveFile(const std::string& name) {
    const std::size_t dot = name.rfind('.');
    const std::string saved = plots::downloadStem(ui::shownStudy(), name.substr(0, dot)) + name.substr(dot);
    call("save_file", Record().text("name", name).text("as", saved));
}

void host::pickText(std::function<void(const std::string&, const std::string&)> chosen) {
    onTextPicked = std::move(chosen);
    call("pick_text");
}

void host::editText(const std::string& label, const std::string& text, Box box) {
    page().call<void>("editText", label, text, rectangleOf(box));
}

void host::showTheme(bool dark) {
    page().call<void>("showTheme", dark);
}

host::Glyph host::drawGlyph(unsigned code, bool bold, float size, int baseline, int height) {
    const auto coverage = emscripten::convertJSArrayToNumberVector<unsigned char>(
        page().call<val>("drawGlyph", code, bold, size, baseline, height));
    return {static_cast<int>(coverage.size()) / height, coverage};
}

bool host::isolated() {
    return val::global("crossOriginIsolated").isTrue();
}

EMSCRIPTEN_BINDINGS(viewer) {
    emscripten::class_<Viewer>("Viewer")
        .constructor<std::string, std::string>()
        .function("hasGraphics", &Viewer::hasGraphics)
        .function("useTheme", &Viewer::useTheme)
        .function("setState", &Viewer::setState)
        .function("setProgress", &Viewer::setProgress)
        .function("answer", &Viewer::answer)
        .function("finishTextEntry", &Viewer::finishTextEntry)
        .function("textPicked", &Viewer::textPicked)
        .function("publish", &Viewer::publish)
        .function("showProblem", &Viewer::showProblem)
        .function("resetView", &Viewer::resetView)
        .function("view", &Viewer::view)
        .function("setView", &Viewer::setView)
        .function("places", &Viewer::places)
        .function("waiting", &Viewer::waiting)
        .function("frame", &Viewer::frame)
        .function("screen", &Viewer::screen);
}

}  // namespace cellproof::viewer
