#include "figure/sheet.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>
#include <vector>

namespace cellproof {
namespace {

constexpr Inks printInks{rgb(0xFFFFFF), rgb(0x111418), rgb(0x454E5A), rgb(0xDADEE4), rgb(0x1763B8)};
constexpr float sheetMargin = 8;
constexpr float sheetLine = 15;

}  // namespace

const Inks& Sheet::inks() const {
    return printInks;
}

void Sheet::paintWith(Paint paint) {
    if (paint == open_) return;
    if (open_.shape != Shape::None) closePath(open_);
    if (paint.shape != Shape::None) openPath(paint);
    open_ = paint;
}

void Sheet::line(std::span<const Spot> path, Colour colour, float thickness) {
    // As on screen, the half pixel puts thin lines on pixels.
    const float shift = thickness == 1 ? .5f : 0;
    bool first = true;
    for (const Spot spot : path) {
        if (!std::isfinite(spot.x + spot.y)) continue;
        paintWith({Shape::Line, colour, thickness});
        addCorner({spot.x + shift, spot.y + shift}, std::exchange(first, false));
    }
}

void Sheet::rectangle(Box box, Colour fill) {
    if (!std::isfinite(box.width() + box.height()) || box.width() == 0 || box.height() == 0) return;
    paintWith({Shape::Area, fill});
    // All wind the same way, or two that overlap in one path would leave a hole.
    addBox({std::min(box.left, box.right), std::min(box.top, box.bottom), std::max(box.left, box.right),
            std::max(box.top, box.bottom)});
}

void Sheet::band(std::span<const Spot> one, std::span<const Spot> other, Colour fill) {
    std::vector<Spot> outline(one.begin(), one.end());
    outline.insert(outline.end(), other.rbegin(), other.rend());
    bool first = true;
    for (const Spot spot : outline) {
        if (!std::isfinite(spot.x + spot.y)) continue;
        paintWith({Shape::Band, fill});
        addCorner(spot, std::exchange(first, false));
    }
}

void Sheet::circle(Spot centre, float radius, Colour fill) {
    if (!std::isfinite(centre.x + centre.y + radius) || radius <= 0) return;
    // A very short stroke with round ends is the shortest way to write a dot.
    paintWith({Shape::Dot, fill, 2 * radius});
    addDot(centre);
}

void Sheet::text(Spot anchor, std::string_view text, Lettering lettering) {
    if (text.empty() || !std::isfinite(anchor.x + anchor.y)) return;
    paintWith({});
    (lettering.upright ? anchor.x : anchor.y) += .35f * printFontSize;
    addText(anchor, text, lettering);
}

void Sheet::write(float number, int places, std::string_view after) {
    body_ += shortNumber(number, places);
    body_ += after;
}

/// Breaks at spaces, or within a word that is too long, as in Japanese. Returns where the text ends.
float Sheet::printWrapped(std::string_view words, Box box, Lettering lettering) {
    while (!words.empty()) {
        std::size_t end = 0, space = 0;
        float width = 0;
        for (std::string_view rest = words; !rest.empty(); end = words.size() - rest.size()) {
            const char32_t character = takeCharacter(rest);
            if (character == ' ') space = words.size() - rest.size();
            width += characterWidth(character, lettering.bold) * printFontSize / 1000;
            if (width > box.width() && end > 0 && character != ' ') break;
        }
        if (end < words.size() && space > 0) end = space;
        text({box.left, box.top + sheetLine / 2}, words.substr(0, end - (words[end - 1] == ' ' ? 1 : 0)), lettering);
        words.remove_prefix(end);
        box.top += sheetLine;
    }
    return box.top;
}

float Sheet::print(const Figure& figure, float width) {
    Box box{sheetMargin, sheetMargin, width - sheetMargin};
    box.top =
        printWrapped(figure.title, box, {.colour = printInks.text, .bold = true, .italic = figure.italicTitle}) + 6;
    box.bottom = box.top + figure.heightAt(box.width());
    figure.draw(*this, box);
    box.top = box.bottom + (figure.caption.empty() ? 0 : 4);
    const float end = printWrapped(figure.caption, box, {printInks.muted});
    paintWith({});
    return std::ceil(end + sheetMargin);
}

std::string shortNumber(float number, int places) {
    constexpr std::array steps{1, 10, 100, 1000};
    const int whole = std::lround(std::min(std::abs(number), 1e6f) * steps[places]);
    std::string text = std::to_string(whole / steps[places]);
    if (number < 0 && whole > 0) text.insert(0, "-");
    if (whole % steps[places] != 0) text += '.';
    for (int rest = whole % steps[places]; rest > 0; rest %= steps[places]) text += char('0' + rest / steps[--places]);
    return text;
}

}  // namespace cellproof
