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

std::optional<Record> editChoice(const Engine& engine, const std::string& pointer, const model::SettingRule& rule,
                                 const ui::Setting& setting) {
    ui::Texts options = rule.choices;
    const int choices = options.size();
    if (rule.empty) options.push_back(*rule.empty);
    const auto value = fromJson<std::optional<std::string>>(engine.setting(pointer));
    const auto chosen = ui::choice(setting, options, value ? placeOf(options, *value) : choices);
    if (!chosen) return {};
    return *chosen < choices ? setCommand(pointer).text("value", options[*chosen]) : setCommand(pointer).null("value");
}

std::optional<Record> editFlag(const Engine& engine, const std::string& pointer, const ui::Setting& setting) {
    const auto chosen = ui::choice(setting, {"No", "Yes"}, fromJson<bool>(engine.setting(pointer)));
    if (!chosen) return {};
    return setCommand(pointer).encoded("value", *chosen == 1 ? "true" : "false");
}

std::optional<Record> editTyped(App& app, const std::string& pointer, const model::SettingRule& rule,
                                const ui::Setting& setting) {
    const Json& value = app.engine.setting(pointer);
    const auto text =
        ui::textSetting(setting, value.is_number() ? numberText(value.get<double>()) : fromJson<std::string>(value),
                        rule.empty.value_or(""));
    if (!text) return {};
    app.view.problem.clear();
    if (text->empty() && rule.empty) return setCommand(pointer).null("value");
    if (rule.type == "text") return setCommand(pointer).text("value", *text);
    const auto number = typedNumber(app, setting.label, *text);
    if (!number) return {};
    return setCommand(pointer).number("value", *number);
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
    std::string digits = text;
    if (label.find('%') != std::string_view::npos && digits.ends_with('%')) digits.pop_back();
    while (digits.ends_with(' ')) digits.pop_back();
    const std::optional<double> number = parseNumber(digits);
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
    for (const model::Finding& finding : app.engine.state().summary.findings) {
        if (finding.step == step) ui::finding(finding.title, finding.text);
    }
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

void planSetting(App& app, const std::string& pointer, Rerun rerun) {
    const model::SettingRule* rule = app.engine.ruleOf(pointer);
    if (rule == nullptr) return;
    const ui::Setting setting{rule->title, rule->help,
                              rerun == Rerun::yes ? !app.engine.surveying() : !app.engine.busy()};
    const ui::IdScope scope(pointer);
    std::optional<Record> command;
    if (rule->type == "choice") command = editChoice(app.engine, pointer, *rule, setting);
    if (rule->type == "boolean") command = editFlag(app.engine, pointer, setting);
    if (rule->type == "integer" || rule->type == "number" || rule->type == "text")
        command = editTyped(app, pointer, *rule, setting);
    if (command) rerun == Rerun::yes ? app.engine.sendAndRun(*command) : app.engine.send(*command);
}

std::string partitionOnMap(const App& app) {
    constexpr std::string_view prefix = "partition/";
    const std::string& query = app.view.colouring;
    if (!query.empty() && !query.starts_with(prefix)) return "";
    const std::string name = query.empty() ? currentPartition(app.engine) : query.substr(prefix.size());
    const model::Clustering* partition = memberOf(app.engine.state().summary.partitions, name);
    return partition != nullptr && !partition->sameAs.empty() ? std::string(partition->sameAs) : name;
}

int placeOf(const ui::Texts& names, const std::string& name) {
    const auto found = std::ranges::find(names, name);
    return found == names.end() ? 0 : found - names.begin();
}

}  // namespace cellproof::viewer
