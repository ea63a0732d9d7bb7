#include "figure/svg.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdio>

namespace cellproof {
namespace {

constexpr Inks printInks{rgb(0xFFFFFF), rgb(0x1B2430), rgb(0x586474), rgb(0xE2E6EB), rgb(0x1763B8)};
constexpr float svgMargin = 12;
constexpr float svgFontSize = 12;

std::string svgNumber(float value, float stepsInOne = 100) {
    std::array<char, 24> digits{};
    std::snprintf(digits.data(), digits.size(), "%g", std::round(value * stepsInOne) / stepsInOne + 0.);
    return digits.data();
}

std::string svgAttribute(const std::string& name, const std::string& value) {
    return " " + name + "=\"" + value + "\"";
}

/// `role` is "fill" or "stroke".
std::string svgPaint(const std::string& role, Colour colour) {
    std::array<char, 8> hex{};
    std::snprintf(hex.data(), hex.size(), "#%02x%02x%02x", colour.red, colour.green, colour.blue);
    return svgAttribute(role, hex.data()) +
           (colour.alpha == 255 ? "" : svgAttribute(role + "-opacity", svgNumber(colour.alpha / 255.f)));
}

/// The bytes of the character that begins `text`, or 0 if XML forbids it. One bad byte would spoil the whole file.
std::size_t xmlCharacterLength(std::string_view text) {
    const unsigned char first = text[0];
    if (first < 0x80) return first >= 0x20 && first != 0x7F ? 1 : 0;
    const std::size_t length = first >= 0xF0 ? 4 : first >= 0xE0 ? 3 : 2;
    if (first < 0xC2 || first > 0xF4 || text.size() < length) return 0;
    std::uint32_t code = first & (0x7F >> length);
    for (std::size_t i = 1; i < length; ++i) {
        if ((text[i] & 0xC0) != 0x80) return 0;
        code = code << 6 | (text[i] & 0x3F);
    }
    const bool allowed = length == 2   ? code >= 0xA0
                         : length == 3 ? code >= 0x800 && code < 0xFFFE && (code < 0xD800 || code > 0xDFFF)
                                       : code >= 0x10000 && code <= 0x10FFFF;
    return allowed ? length : 0;
}

std::string xmlText(std::string_view text) {
    std::string escaped;
    while (!text.empty()) {
        const std::string_view character = text.substr(0, xmlCharacterLength(text));
        escaped += character.empty()  ? " "
                   : character == "<" ? "&lt;"
                   : character == ">" ? "&gt;"
                   : character == "&" ? "&amp;"
                                      : character;
        text.remove_prefix(std::max<std::size_t>(character.size(), 1));
    }
    return escaped;
}

/// Consecutive shapes with the same paint share one path, which keeps maps and heatmaps small.
class SvgCanvas : public Canvas {
public:
    explicit SvgCanvas(const TextMeasurer& measure) : measure_(measure) {}

    const Inks& inks() const override { return printInks; }

    void line(std::span<const Spot> path, Colour colour, float thickness) override {
        // As on screen, the half pixel puts thin lines on pixels.
        const float shift = thickness == 1 ? .5f : 0;
        std::string steps;
        for (const Spot spot : path) {
            if (!std::isfinite(spot.x + spot.y)) continue;
            steps += (steps.empty() ? "M" : "L") + svgNumber(spot.x + shift) + " " + svgNumber(spot.y + shift);
        }
        addShape({Shape::Line, colour, thickness}, steps);
    }

    void rectangle(Box box, Colour fill) override {
        if (!std::isfinite(box.width() + box.height())) return;
        // All wind the same way, or two that overlap in one path would leave a hole.
        const std::string left = svgNumber(std::min(box.left, box.right));
        addShape({Shape::Area, fill}, "M" + left + " " + svgNumber(std::min(box.top, box.bottom)) + "h" +
                                          svgNumber(std::abs(box.width())) + "v" + svgNumber(std::abs(box.height())) +
                                          "H" + left + "z");
    }

    void circle(Spot centre, float radius, Colour fill) override {
        if (!std::isfinite(centre.x + centre.y + radius)) return;
        // A very short stroke with round ends is the shortest way to write a dot.
        addShape({Shape::Dot, fill, 2 * radius},
                 "M" + svgNumber(centre.x, 10) + " " + svgNumber(centre.y, 10) + "h.01");
    }

    void text(Spot anchor, std::string_view text, Lettering lettering) override {
        if (text.empty() || !std::isfinite(anchor.x + anchor.y)) return;
        closePath();
        (lettering.upright ? anchor.x : anchor.y) += .35f * svgFontSize;
        const std::string x = svgNumber(anchor.x), y = svgNumber(anchor.y);
        body_ += "<text" + svgAttribute("x", x) + svgAttribute("y", y) + svgPaint("fill", lettering.colour);
        if (lettering.upright) body_ += svgAttribute("transform", "rotate(-90 " + x + " " + y + ")");
        if (lettering.italic) body_ += svgAttribute("font-style", "italic");
        if (lettering.align != Align::Left)
            body_ += svgAttribute("text-anchor", lettering.align == Align::Centre ? "middle" : "end");
        if (lettering.bold) body_ += svgAttribute("font-weight", "bold");
        body_ += ">" + xmlText(text) + "</text>\n";
    }

    float textWidth(std::string_view text, bool bold) const override { return measure_(text, bold); }
    bool hotspot(const Hotspot& /*hotspot*/) override { return false; }

    const std::string& finish() {
        closePath();
        return body_;
    }

private:
    enum class Shape { None, Area, Line, Dot };

    struct Paint {
        Shape shape = Shape::None;
        Colour colour;
        float thickness = 0;
        bool operator==(const Paint&) const = default;
    };

    void addShape(Paint paint, const std::string& steps) {
        if (steps.empty()) return;
        if (paint != open_) {
            closePath();
            body_ += "<path" + svgPaint(paint.shape == Shape::Area ? "fill" : "stroke", paint.colour);
            body_ += paint.shape == Shape::Area
                         ? svgAttribute("shape-rendering", "crispEdges")
                         : svgAttribute("fill", "none") + svgAttribute("stroke-width", svgNumber(paint.thickness));
            if (paint.shape == Shape::Dot) body_ += svgAttribute("stroke-linecap", "round");
            body_ += " d=\"";
            open_ = paint;
        }
        body_ += steps;
    }

    void closePath() {
        if (open_.shape != Shape::None) body_ += "\"/>\n";
        open_ = {};
    }

    const TextMeasurer& measure_;
    std::string body_;
    Paint open_;
};

/// Breaks the title at spaces. Returns where it ends.
float drawSvgTitle(Canvas& canvas, std::string_view title, float width) {
    float top = svgMargin;
    while (!title.empty()) {
        std::size_t end = std::min(title.find(' '), title.size());
        while (end < title.size()) {
            const std::size_t next = std::min(title.find(' ', end + 1), title.size());
            if (canvas.textWidth(title.substr(0, next), true) > width) break;
            end = next;
        }
        canvas.text({svgMargin, top + Canvas::lineHeight / 2}, shortened(title.substr(0, end), width, canvas, true),
                    {canvas.inks().text, Align::Left, true});
        title.remove_prefix(std::min(end + 1, title.size()));
        top += Canvas::lineHeight;
    }
    return top;
}

}  // namespace

float estimatedTextWidth(std::string_view text, bool bold) {
    float ems = 0;
    for (const char byte : text) {
        const auto among = [&](std::string_view letters) { return letters.find(byte) != std::string_view::npos; };
        const unsigned char code = byte;
        ems += (code & 0xC0) == 0x80         ? 0
               : code >= 0xE0 || among("W@") ? 1
               : among("mM%")                ? .86f
               : among(" .,:;'!|/fijltI[]")  ? .27f
               : among("r()-")               ? .34f
               : byte >= 'A' && byte <= 'Z'  ? .7f
                                             : .56f;
    }
    return ems * svgFontSize * (bold ? 1.08f : 1);
}

std::string figureSvg(const Figure& figure, float width, const TextMeasurer& measure) {
    SvgCanvas canvas(measure);
    const float top = drawSvgTitle(canvas, figure.title, width - 2 * svgMargin) + 6;
    const float height = figure.heightAt(width - 2 * svgMargin);
    figure.draw(canvas, {svgMargin, top, width - svgMargin, top + height});
    const std::string wide = svgNumber(width), high = svgNumber(std::ceil(top + height + svgMargin));
    return "<svg" + svgAttribute("xmlns", "http://www.w3.org/2000/svg") + svgAttribute("width", wide) +
           svgAttribute("height", high) + svgAttribute("viewBox", "0 0 " + wide + " " + high) +
           svgAttribute("role", "img") + svgAttribute("font-family", "Arial, Helvetica, sans-serif") +
           svgAttribute("font-size", svgNumber(svgFontSize)) + ">\n<title>" + xmlText(figure.title) +
           "</title>\n<rect width=\"100%\" height=\"100%\"" + svgPaint("fill", printInks.paper) + "/>\n" +
           canvas.finish() + "</svg>\n";
}

}  // namespace cellproof
