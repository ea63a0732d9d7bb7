#include "viewer/widgets/draw.hpp"

#include <imgui_internal.h>

#include <cmath>

#include "viewer/widgets/presses.hpp"
#include "viewer/widgets/screen.hpp"

namespace cellproof::viewer::ui {
namespace {

ImVec2 measure(std::string_view text, Font which) {
    if (text.empty()) return {};
    return font(which)->CalcTextSizeA(font(which)->FontSize, FLT_MAX, 0, text.data(), text.data() + text.size());
}

/// Breaks lines at spaces, and inside a word only if it is too long. ImGui would also break "0.25" at its point.
std::string withLineBreaks(std::string_view text, Font which, float width) {
    std::string lines;
    float used = 0;
    while (!text.empty()) {
        const std::size_t wordEnd = std::min(text.find_first_of(" \n"), text.size());
        const float wordWidth = measure(text.substr(0, wordEnd), which).x;
        if (used > 0 && used + wordWidth > width) {
            lines.back() = '\n';
            used = 0;
        }
        const char* fitting = text.data() + wordEnd;
        if (wordWidth > width)
            font(which)->CalcTextSizeA(font(which)->FontSize, width, 0, &text.front(), fitting, &fitting);
        if (const std::size_t length = fitting - text.data(); length > 0 && length < wordEnd) {
            lines.append(text.substr(0, length)).push_back('\n');
            text.remove_prefix(length);
            continue;
        }
        lines += text.substr(0, wordEnd + 1);
        used = lines.back() == '\n' ? 0 : used + wordWidth + measure(" ", which).x;
        text.remove_prefix(std::min(wordEnd + 1, text.size()));
    }
    return lines;
}

void paint(Spot corner, std::string_view text, Font which, Colour colour) {
    if (text.empty()) return;
    askForGlyphs(text, which);
    ImGui::GetWindowDrawList()->AddText(font(which), font(which)->FontSize,
                                        {std::round(corner.x), std::round(corner.y)}, packed(colour), text.data(),
                                        text.data() + text.size());
}

}  // namespace

float textWidth(std::string_view text, Font font) {
    return std::ceil(measure(text, font).x);
}

float wrappedHeight(std::string_view text, Font font, float width) {
    return measure(withLineBreaks(text, font, width), font).y;
}

bool drawText(Box box, std::string_view text, Font which, Colour colour, Align align) {
    screen().texts.emplace_back(text);
    askForGlyphs(text, which);
    const std::string shown = shortened(text, box.width() + .5f, [&](auto part) { return textWidth(part, which); });
    const float spare = box.width() - textWidth(shown, which);
    const float indent = align == Align::Left ? 0 : align == Align::Centre ? spare / 2 : spare;
    paint({box.left + indent, box.centre().y - font(which)->FontSize / 2 - 1}, shown, which, colour);
    return shown != text;
}

void drawWrapped(Spot corner, float width, std::string_view text, Font font, Colour colour) {
    screen().texts.emplace_back(text);
    paint(corner, withLineBreaks(text, font, width), font, colour);
}

void fill(Box box, Colour colour, float radius) {
    ImGui::GetWindowDrawList()->AddRectFilled({box.left, box.top}, {box.right, box.bottom}, packed(colour), radius);
}

void outline(Box box, Colour colour, float radius) {
    ImGui::GetWindowDrawList()->AddRect({box.left, box.top}, {box.right, box.bottom}, packed(colour), radius);
}

void drawDot(Spot centre, float radius, Colour colour) {
    ImGui::GetWindowDrawList()->AddCircleFilled({centre.x, centre.y}, radius, packed(colour), 24);
}

void drawTick(Spot centre, Colour colour) {
    const ImVec2 path[] = {
        {centre.x - 4.5f, centre.y}, {centre.x - 1.5f, centre.y + 3}, {centre.x + 4.5f, centre.y - 3.5f}};
    ImGui::GetWindowDrawList()->AddPolyline(path, 3, packed(colour), 0, 1.8f);
}

float availableWidth() {
    return ImGui::GetContentRegionAvail().x;
}

Box nextBox(float width, float height) {
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    return {corner.x, corner.y, corner.x + (width > 0 ? width : availableWidth()), corner.y + height};
}

Box reserve(float width, float height) {
    const Box box = nextBox(width, height);
    ImGui::Dummy({box.width(), box.height()});
    return box;
}

void moveTo(Spot corner) {
    ImGui::SetCursorScreenPos({corner.x, corner.y});
}

Touch control(std::string_view label, Box box, bool enabled) {
    const ImRect rect(box.left, box.top, box.right, box.bottom);
    const bool visible = ImGui::GetCurrentWindow()->ClipRect.Contains(rect.GetCenter());
    const ImGuiID id = ImGui::GetID(label.data(), label.data() + label.size());
    const bool tabStop = screen().controls.size() <= screen().lastTabStop.value_or(SIZE_MAX);
    screen().controls.push_back({std::string(label), box, enabled, visible, id, ImGui::GetCurrentWindow()});
    if (!enabled) return {};
    if (!ImGui::ItemAdd(rect, id, nullptr, tabStop ? 0 : ImGuiItemFlags_NoTabStop))
        return {.pressed = presses().take(id)};
    Touch touch;
    bool held = false;
    // ImGui has no flag for no button at all.
    const ImGuiButtonFlags button =
        presses().aimedElsewhere(id) ? ImGuiButtonFlags_MouseButtonMiddle : ImGuiButtonFlags_MouseButtonLeft;
    if (ImGui::ButtonBehavior(rect, id, &touch.hovered, &held, button) && GImGui->NavActivateDownId == id)
        presses().keyPressed(id);
    touch.pressed = presses().take(id);
    touch.focused = ImGui::IsItemFocused() && ImGui::GetIO().NavVisible;
    if (touch.hovered) ImGui::SetMouseCursor(ImGuiMouseCursor_Hand);
    ImGui::RenderNavHighlight(rect, id);
    return touch;
}

OneTabStop::OneTabStop() {
    screen().lastTabStop = screen().controls.size();
}

OneTabStop::~OneTabStop() {
    screen().lastTabStop.reset();
}

bool pointerIn(Box box) {
    return ImGui::IsWindowHovered() && ImGui::IsMouseHoveringRect({box.left, box.top}, {box.right, box.bottom});
}

void tooltip(std::string_view text) {
    constexpr float widest = 340;
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {10, 6});
    ImGui::PushStyleVar(ImGuiStyleVar_WindowRounding, rounding);
    if (!text.empty() && ImGui::BeginTooltip()) {
        const ImVec2 size = measure(withLineBreaks(text, Font::Small, widest), Font::Small);
        const Box box = reserve(size.x + 1, size.y);
        drawWrapped({box.left, box.top}, widest, text, Font::Small, theme().text);
        ImGui::EndTooltip();
    }
    ImGui::PopStyleVar(2);
}

void region(const char* name, Box box, Spot padding, const std::function<void()>& content) {
    moveTo({box.left, box.top});
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {padding.x, padding.y});
    const bool shown = ImGui::BeginChild(name, {box.width(), box.height()}, ImGuiChildFlags_AlwaysUseWindowPadding,
                                         ImGuiWindowFlags_NavFlattened);
    ImGui::PopStyleVar();
    if (shown) content();
    ImGui::EndChild();
}

}  // namespace cellproof::viewer::ui
