#include "viewer/widgets/parts.hpp"

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <cstdlib>

#include "base/text.hpp"
#include "viewer/app.hpp"
#include "viewer/widgets/draw.hpp"

namespace cellproof::viewer {
namespace {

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

void editChoice(const Engine& engine, const std::string& pointer, const Json& rule, const ui::Setting& setting) {
    ui::Texts options = rule["choices"].texts();
    const int choices = options.size();
    if (rule["empty"].exists()) options.push_back(rule["empty"].text());
    const Json value = engine.plan().at(pointer);
    if (const auto chosen = ui::choice(setting, options, value.exists() ? placeOf(options, value.text()) : choices)) {
        engine.send(*chosen < choices ? setCommand(pointer).text("value", options[*chosen])
                                      : setCommand(pointer).null("value"));
    }
}

void editFlag(const Engine& engine, const std::string& pointer, const ui::Setting& setting) {
    if (const auto chosen = ui::choice(setting, {"No", "Yes"}, engine.plan().at(pointer).flag())) {
        engine.send(setCommand(pointer).encoded("value", *chosen == 1 ? "true" : "false"));
    }
}

void editTyped(App& app, const std::string& pointer, const Json& rule, const ui::Setting& setting) {
    const bool isText = rule["type"].text() == "text";
    const Json value = app.engine.plan().at(pointer);
    const auto text = ui::textSetting(setting, value.exists() && !isText ? numberText(value.number()) : value.text(),
                                      rule["empty"].text());
    if (!text) return;
    app.view.problem.clear();
    if (text->empty() && rule["empty"].exists()) {
        app.engine.send(setCommand(pointer).null("value"));
    } else if (isText) {
        app.engine.send(setCommand(pointer).text("value", *text));
    } else if (const auto number = typedNumber(app, setting.label, *text)) {
        app.engine.send(setCommand(pointer).number("value", *number));
    }
}

}  // namespace

Record setCommand(const std::string& pointer) {
    return Command("set").text("setting", pointer);
}

Record removeCommand(const std::string& pointer, int index) {
    return Command("remove").text("setting", pointer).number("index", index);
}

std::string numberText(double value) {
    char text[32];
    std::snprintf(text, sizeof text, "%.12g", value);
    return text;
}

std::optional<double> typedNumber(App& app, std::string_view label, const std::string& text) {
    const std::optional<double> number = parseNumber(text);
    app.view.problem =
        number ? "" : std::string(label) + ": “" + text + "” is not a number. Type one such as 12 or 0.5.";
    return number;
}

bool textWithButton(std::string_view text, std::string_view button) {
    const float width = ui::availableWidth() - ui::buttonWidth(button) - 12;
    const float height = ui::wrappedHeight(text, ui::Font::Body, width);
    const Box box = ui::reserve(width + 4, std::max(height, ui::controlHeight));
    ui::drawWrapped({box.left, box.centre().y - height / 2}, width, text, ui::Font::Body, ui::theme().text);
    ui::sameLine();
    return ui::button(button);
}

void showFindings(const App& app, std::string_view step) {
    for (const Json& finding : app.engine.summary()["findings"].items()) {
        if (finding["step"].text() == step) ui::finding(finding["title"].text(), finding["text"].text());
    }
}

void showNotes(const Json& notes, ui::Tone tone) {
    for (const std::string& note : notes.texts()) ui::note(note, tone);
}

void tickBox(std::string_view label, bool& ticked) {
    const ui::Theme& theme = ui::theme();
    const Box row = ui::reserve(0, 24);
    const ui::Touch touch = ui::control(label, row);
    if (touch.hovered) ui::fill(row, theme.accent.withAlpha(.07f), 4);
    const Box tick{row.left + 2, row.top + 4, row.left + 18, row.bottom - 4};
    ui::outline(tick, ticked ? theme.accent : theme.border, 3);
    if (ticked) ui::drawTick(tick.centre(), theme.accent);
    ui::drawText({row.left + 26, row.top, row.right, row.bottom}, label, ui::Font::Body, theme.text);
    ui::gap(-6);
    if (touch.pressed) ticked = !ticked;
}

void planSetting(App& app, const std::string& pointer) {
    const Json rule = app.engine.query("settings").json[pointer];
    const std::string type = rule["type"].text(), title = rule["title"].text(), help = rule["help"].text();
    const ui::Setting setting{title, help, !app.engine.busy()};
    const ui::IdScope scope(pointer);
    if (type == "choice") editChoice(app.engine, pointer, rule, setting);
    if (type == "boolean") editFlag(app.engine, pointer, setting);
    if (type == "integer" || type == "number" || type == "text") editTyped(app, pointer, rule, setting);
}

std::string partitionOnMap(const App& app) {
    constexpr std::string_view prefix = "partition/";
    const std::string& query = app.view.colouring;
    if (!query.empty() && !query.starts_with(prefix)) return "";
    const std::string name = query.empty() ? currentPartition(app.engine) : query.substr(prefix.size());
    const Json source = app.engine.summary()["partitions"][name]["same_as"];
    return source.exists() ? source.text() : name;
}

int placeOf(const ui::Texts& names, const std::string& name) {
    const auto found = std::ranges::find(names, name);
    return found == names.end() ? 0 : found - names.begin();
}

}  // namespace cellproof::viewer
