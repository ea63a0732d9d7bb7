#include "viewer/panels/parts.hpp"

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <cstdlib>

#include "base/text.hpp"

namespace cellproof::viewer {
namespace {

std::string numberText(const Json& value) {
    if (!value.exists()) return "";
    char text[32];
    std::snprintf(text, sizeof text, "%.12g", value.number());
    return text;
}

/// Takes "5000" and "5,000", but not "0,5", whose comma cannot separate thousands.
std::optional<double> parseNumber(const std::string& text) {
    std::string digits = text;
    std::erase(digits, ',');
    char* end = nullptr;
    const double value = std::strtod(digits.c_str(), &end);
    if (digits.empty() || *end != 0 || !std::isfinite(value)) return {};
    if (digits != text && withCommas(std::llround(value)) != text) return {};
    return value;
}

}  // namespace

void showFindings(const App& app, std::string_view step) {
    for (const Json& finding : app.engine.summary()["findings"].items()) {
        if (finding["step"].text() == step) ui::finding(finding["title"].text(), finding["text"].text());
    }
}

void showNotes(const Json& notes, ui::Tone tone) {
    for (const std::string& note : notes.texts()) ui::note(note, tone);
}

void planNumber(App& app, const std::string& pointer, ui::Setting setting, std::string_view whenEmpty) {
    setting.enabled = setting.enabled && !app.engine.busy();
    const auto text = ui::textSetting(setting, numberText(app.engine.plan().at(pointer)), whenEmpty);
    if (!text) return;
    app.view.problem.clear();
    if (text->empty() && !whenEmpty.empty()) {
        app.engine.send(Command("set").text("setting", pointer).null("value"));
    } else if (const auto value = parseNumber(*text)) {
        app.engine.send(Command("set").text("setting", pointer).number("value", *value));
    } else {
        app.view.problem =
            std::string(setting.label) + ": “" + *text + "” is not a number. Type one such as 10 or 0.5.";
    }
}

int placeOf(const ui::Texts& names, const std::string& name) {
    const auto found = std::ranges::find(names, name);
    return found == names.end() ? 0 : found - names.begin();
}

}  // namespace cellproof::viewer
