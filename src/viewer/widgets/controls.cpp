#include <imgui_internal.h>

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <utility>

#include "viewer/host.hpp"
#include "viewer/widgets/draw.hpp"
#include "viewer/widgets/option_popup.hpp"
#include "viewer/widgets/presses.hpp"
#include "viewer/widgets/widgets.hpp"

namespace cellproof::viewer::ui {
namespace {

/// The page has one text input, which it lends to one field at a time.
struct TextEntry {
    ImGuiID field = 0;
    std::optional<std::string> result;
} entry;

Colour inkFor(bool enabled) {
    return enabled ? theme().text : mix(theme().muted, theme().paper, .35f);
}

Touch framedControl(std::string_view label, Box box, bool enabled) {
    const Touch touch = control(label, box, enabled);
    fill(box, mix(theme().field, theme().accent, touch.hovered ? .08f : 0), rounding);
    outline(box, touch.hovered ? theme().accent : enabled ? theme().border : theme().rule);
    return touch;
}

void drawChevron(Spot centre, Colour colour) {
    const ImVec2 path[] = {{centre.x - 4, centre.y - 2}, {centre.x, centre.y + 2}, {centre.x + 4, centre.y - 2}};
    ImGui::GetWindowDrawList()->AddPolyline(path, 3, packed(colour), 0, 1.5f);
}

std::optional<int> optionList(const Texts& options, int selected) {
    std::optional<int> chosen;
    for (int i = 0; i < options.size(); ++i) {
        const IdScope scope(i);
        const Box row = reserve(0, 28);
        const Touch touch = control(options[i], row);
        if (i == selected) ImGui::SetItemDefaultFocus();
        if (touch.hovered) fill(row, theme().accent.withAlpha(.14f), 4);
        if (i == selected) drawTick({row.right - 14, row.centre().y}, theme().accent);
        drawText({row.left + 8, row.top, row.right - 26, row.bottom}, options[i], Font::Body, theme().text);
        if (touch.pressed) chosen = i;
    }
    return chosen;
}

/// Draws the label, leaves the right of the line to `drawControl`, and explains below.
template <class DrawControl>
auto settingRow(const Setting& setting, DrawControl drawControl) {
    gap();
    drawText(reserve(availableWidth() * .42f, controlHeight), setting.label, Font::Strong, theme().text);
    sameLine();
    auto result = drawControl();
    gap(-6);
    hint(setting.explanation);
    gap(2);
    return result;
}

/// Whole, or with three significant digits.
std::string sliderText(double value, bool whole) {
    char text[32];
    std::snprintf(text, sizeof text, whole || value >= 100 ? "%.0f" : "%.3g", value);
    return text;
}

/// What the mouse or the keyboard asks of the slider that was just laid out.
std::optional<Slide> slideOn(Box track, double value, SliderRange range) {
    const bool released = ImGui::IsItemDeactivated() && ImGui::IsMouseReleased(ImGuiMouseButton_Left);
    if (released || (ImGui::IsItemActive() && ImGui::IsMouseDown(ImGuiMouseButton_Left))) {
        const double share = (ImGui::GetIO().MousePos.x - track.left) / track.width();
        return Slide{range.low * std::pow(range.high / range.low, share), released};
    }
    if (!ImGui::IsItemFocused()) return {};
    // Otherwise these keys would move the focus.
    for (const ImGuiKey key : {ImGuiKey_LeftArrow, ImGuiKey_RightArrow}) ImGui::SetKeyOwner(key, ImGui::GetItemID());
    const int steps = ImGui::IsKeyPressed(ImGuiKey_RightArrow) - ImGui::IsKeyPressed(ImGuiKey_LeftArrow);
    if (steps == 0) return {};
    return Slide{value + steps * std::max(.05 * value, range.whole ? 1. : 0.), true};
}

}  // namespace

float buttonWidth(std::string_view label) {
    return textWidth(label) + 26;
}

bool button(std::string_view label, bool enabled) {
    const Box box = reserve(buttonWidth(label), controlHeight);
    const Touch touch = framedControl(label, box, enabled);
    drawText(box, label, Font::Body, inkFor(enabled), Align::Centre);
    return touch.pressed;
}

bool primaryButton(std::string_view label, bool enabled, std::string_view remark) {
    const Box box = reserve(0, 38);
    const Touch touch = control(label, box, enabled);
    std::string& text = screen().controls.back().label;
    if (!remark.empty()) text += remark;
    const Colour face = enabled ? mix(theme().accent, theme().text, touch.hovered ? .2f : 0) : theme().rule;
    fill(box, face, rounding);
    drawText(box, text, Font::Strong, enabled ? inkOn(face) : theme().muted, Align::Centre);
    return touch.pressed;
}

std::vector<Box> inRows(const Texts& labels, float padding, float height, float width) {
    std::vector<Box> places;
    Spot next;
    for (const std::string& label : labels) {
        const float needed = textWidth(label, Font::Strong) + padding;
        if (next.x > 0 && next.x + needed > width) next = {0, next.y + height};
        places.push_back({next.x, next.y, next.x + needed, next.y + height});
        next.x += needed;
    }
    return places;
}

std::optional<int> tabs(const Texts& labels, int selected) {
    std::optional<int> chosen;
    const OneTabStop oneStop;
    float spare = availableWidth() - 1;
    for (const std::string& label : labels) spare -= textWidth(label, Font::Strong);
    // Tabs draw closer before they take a second row.
    const float padding = std::clamp(spare / std::max<int>(1, labels.size()), 10.f, 20.f);
    const std::vector<Box> places = inRows(labels, padding, controlHeight, availableWidth());
    const Box row = reserve(0, places.empty() ? controlHeight : places.back().bottom);
    fill({row.left, row.bottom - 1, row.right, row.bottom}, theme().rule);
    for (int i = 0; i < labels.size(); ++i) {
        const Box tab = movedInto(places[i], row);
        const Touch touch = control(labels[i], tab);
        const Colour ink = i == selected ? theme().accent : touch.hovered ? theme().text : theme().muted;
        drawText(tab, labels[i], Font::Strong, ink, Align::Centre);
        if (i == selected) fill({tab.left, tab.bottom - 2, tab.right, tab.bottom}, theme().accent);
        if (touch.pressed) chosen = i;
    }
    return chosen;
}

std::optional<int> optionPopup(Box box, bool opened, const Texts& options, int selected) {
    if (opened) ImGui::OpenPopup("options");
    if (!ImGui::IsPopupOpen("options")) return {};

    const ImVec2 display = ImGui::GetIO().DisplaySize;
    float listWidth = box.width();
    for (const std::string& option : options)
        listWidth = std::clamp(textWidth(option) + 56, listWidth, listWidth + 480);
    listWidth = std::min(listWidth, display.x - 16);
    const bool upwards = box.top > display.y * .65f;
    ImGui::SetNextWindowPos({std::min(box.left, display.x - listWidth - 8), upwards ? box.top - 4 : box.bottom + 4},
                            ImGuiCond_Always, {0, upwards ? 1.f : 0.f});
    ImGui::SetNextWindowSizeConstraints({listWidth, 0}, {listWidth, (upwards ? box.top : display.y - box.bottom) - 16});
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {4, 4});
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {0, 0});
    std::optional<int> chosen;
    if (ImGui::BeginPopup("options", ImGuiWindowFlags_NoMove)) {
        chosen = optionList(options, selected);
        if (chosen) ImGui::CloseCurrentPopup();
        ImGui::EndPopup();
    }
    ImGui::PopStyleVar(2);
    return chosen;
}

std::optional<int> dropdown(std::string_view label, const Texts& options, int selected, float width, bool enabled) {
    const IdScope scope(label);
    const Box box = reserve(width, controlHeight);
    const bool opened = framedControl(label, box, enabled).pressed;
    if (selected >= 0 && selected < options.size()) {
        drawText({box.left + 10, box.top, box.right - 28, box.bottom}, options[selected], Font::Body, inkFor(enabled));
    }
    drawChevron({box.right - 16, box.centre().y}, theme().muted);
    const std::optional<int> chosen = optionPopup(box, opened, options, selected);
    return chosen == selected ? std::nullopt : chosen;
}

std::optional<std::string> textField(std::string_view label, const std::string& text, std::string_view placeholder,
                                     bool enabled) {
    const ImGuiID id = ImGui::GetID(label.data(), label.data() + label.size());
    const Box box = reserve(0, controlHeight);
    const Touch touch = framedControl(label, box, enabled);
    if (touch.hovered) ImGui::SetMouseCursor(ImGuiMouseCursor_TextInput);
    drawText(box.inset(10, 0), text.empty() ? placeholder : text, Font::Body,
             text.empty() ? theme().muted : inkFor(enabled));
    if (touch.pressed) {
        entry = {id};
        host::editText(std::string(label), text, box);
    }
    if (entry.field != id || !entry.result) return {};
    std::optional<std::string> result = std::exchange(entry, {}).result;
    if (result == text) return {};
    presses().textEntered();
    return result;
}

void finishTextEntry(std::string text) {
    entry.result = std::move(text);
}

std::optional<int> choice(const Setting& setting, const Texts& options, int selected) {
    return settingRow(setting, [&] { return dropdown(setting.label, options, selected, 0, setting.enabled); });
}

std::optional<std::string> textSetting(const Setting& setting, const std::string& text, std::string_view placeholder) {
    return settingRow(setting, [&] { return textField(setting.label, text, placeholder, setting.enabled); });
}

std::optional<Slide> slider(const Setting& setting, double value, SliderRange range, std::string_view remark) {
    const Box line = reserve(0, 20);
    gap(-8);
    const Box box = reserve(0, 20), track = box.inset(8, 8);
    const Touch touch = control(setting.label, box, setting.enabled);
    std::optional<Slide> slide = setting.enabled ? slideOn(track, value, range) : std::nullopt;
    if (slide) {
        const std::string rounded = sliderText(std::clamp(slide->value, range.low, range.high), range.whole);
        value = slide->value = std::strtod(rounded.c_str(), nullptr);
    }

    const std::string number = value > 0 ? sliderText(value, range.whole) : "";
    const Box beside{line.left, line.top, line.right - textWidth(number, Font::Strong) - 8, line.bottom};
    drawText({line.left, line.top, beside.right - textWidth(remark, Font::Small), line.bottom}, setting.label,
             Font::Strong, theme().text);
    drawText(beside, remark, Font::Small, theme().muted, Align::Right);
    drawText(line, number, Font::Strong, inkFor(setting.enabled), Align::Right);
    const double share =
        std::log(std::clamp(value, range.low, range.high) / range.low) / std::log(range.high / range.low);
    const float knob = track.left + share * track.width();
    const Colour ink = setting.enabled ? theme().accent : theme().border;
    fill(track, theme().rule, 2);
    fill({track.left, track.top, knob, track.bottom}, ink, 2);
    drawDot({knob, track.centre().y}, touch.hovered || slide ? 8 : 7, ink);
    gap(-8);
    hint(setting.explanation);
    return slide;
}

}  // namespace cellproof::viewer::ui
