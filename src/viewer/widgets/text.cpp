#include <algorithm>

#include "viewer/widgets/draw.hpp"
#include "viewer/widgets/widgets.hpp"

namespace cellproof::viewer::ui {
namespace {

void wrapped(std::string_view text, Font font, Colour colour) {
    if (text.empty()) return;
    const Box box = reserve(0, wrappedHeight(text, font, availableWidth()));
    drawWrapped({box.left, box.top}, box.width(), text, font, colour);
}

Colour colourOf(Tone tone) {
    const Colour colours[] = {theme().accent, theme().good, theme().warning, theme().danger};
    return colours[int(tone)];
}

}  // namespace

void title(std::string_view text) {
    wrapped(text, Font::Title, theme().text);
}

void heading(std::string_view text) {
    gap();
    wrapped(text, Font::Strong, theme().text);
    gap(-5);
}

void paragraph(std::string_view text) {
    wrapped(text, Font::Body, theme().text);
}

void hint(std::string_view text) {
    wrapped(text, Font::Small, theme().muted);
}

void note(std::string_view text, Tone tone) {
    const float width = availableWidth() - 26;
    const Box box = reserve(0, wrappedHeight(text, Font::Small, width) + 16);
    fill(box, colourOf(tone).withAlpha(.1f), 3);
    fill({box.left, box.top, box.left + 3, box.bottom}, colourOf(tone));
    drawWrapped({box.left + 14, box.top + 7}, width, text, Font::Small, theme().text);
}

void finding(std::string_view title, std::string_view text) {
    const float width = availableWidth() - 28;
    const float titleHeight = wrappedHeight(title, Font::Strong, width);
    const Box box = reserve(0, titleHeight + wrappedHeight(text, Font::Body, width) + 22);
    fill(box, theme().chrome, rounding);
    outline(box, theme().rule);
    drawWrapped({box.left + 14, box.top + 9}, width, title, Font::Strong, theme().text);
    drawWrapped({box.left + 14, box.top + 11 + titleHeight}, width, text, Font::Body, theme().text);
}

float badgeWidth(std::string_view text) {
    return textWidth(text, Font::SmallStrong) + 20;
}

void badge(std::string_view text, Tone tone) {
    const Box box = reserve(badgeWidth(text), controlHeight).inset(0, 5);
    fill(box, colourOf(tone).withAlpha(.14f), box.height() / 2);
    drawText(box, text, Font::SmallStrong, colourOf(tone), Align::Centre);
}

void headlineNumbers(const std::vector<std::pair<std::string, std::string>>& valuesAndCaptions) {
    const Box box = reserve(0, 48);
    const float pitch = box.width() / valuesAndCaptions.size();
    float left = box.left;
    for (const auto& [value, caption] : valuesAndCaptions) {
        drawText({left, box.top, left + pitch, box.top + 30}, value, Font::Title, theme().text);
        drawText({left, box.top + 28, left + pitch, box.bottom}, caption, Font::Small, theme().muted);
        left += pitch;
    }
}

void progressBar(float share) {
    Box box = reserve(0, 6);
    fill(box, theme().rule, 3);
    box.right = box.left + std::max(6.f, box.width() * std::min(share, 1.f));
    fill(box, theme().accent, 3);
}

void gap(float height) {
    ImGui::SetCursorPosY(ImGui::GetCursorPosY() + height - ImGui::GetStyle().ItemSpacing.y);
    ImGui::Dummy({0, 0});
}

void sameLine() {
    ImGui::SameLine();
}

}  // namespace cellproof::viewer::ui
