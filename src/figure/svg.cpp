#include "figure/svg.hpp"

#include <array>
#include <cstdio>

namespace cellproof {
namespace {

std::string svgAttribute(const std::string& name, const std::string& value) {
    return " " + name + "=\"" + value + "\"";
}

/// `role` is "fill" or "stroke".
std::string svgPaint(const std::string& role, Colour colour) {
    std::array<char, 8> hex{};
    std::snprintf(hex.data(), hex.size(), "#%02x%02x%02x", colour.red, colour.green, colour.blue);
    return svgAttribute(role, hex.data()) +
           (colour.alpha == 255 ? "" : svgAttribute(role + "-opacity", shortNumber(colour.alpha / 255.f)));
}

std::string xmlText(std::string_view text) {
    std::string escaped;
    while (!text.empty()) {
        const std::string_view before = text;
        const char32_t character = takeCharacter(text);
        escaped += character == ' '   ? " "
                   : character == '<' ? "&lt;"
                   : character == '>' ? "&gt;"
                   : character == '&' ? "&amp;"
                                      : before.substr(0, before.size() - text.size());
    }
    return escaped;
}

class SvgSheet : public Sheet {
public:
    /// A pixel measures `scale` of `unit`.
    std::string element(const Figure& figure, float width, float scale, const std::string& unit) {
        const float height = print(figure, width);
        const std::string wide = shortNumber(width), high = shortNumber(height);
        return "<svg" + svgAttribute("xmlns", "http://www.w3.org/2000/svg") +
               svgAttribute("width", shortNumber(width * scale) + unit) +
               svgAttribute("height", shortNumber(height * scale) + unit) +
               svgAttribute("viewBox", "0 0 " + wide + " " + high) + svgAttribute("role", "img") +
               svgAttribute("font-family", "Arial, Helvetica, sans-serif") +
               svgAttribute("font-size", shortNumber(printFontSize)) + ">\n<title>" + xmlText(figure.title) +
               "</title>\n<rect" + svgAttribute("width", wide) + svgAttribute("height", high) +
               svgPaint("fill", inks().paper) + "/>\n" + body_ + "</svg>\n";
    }

private:
    void openPath(Paint paint) override {
        body_ += "<path" + svgPaint(paint.filled() ? "fill" : "stroke", paint.colour);
        if (paint.shape == Shape::Area) body_ += svgAttribute("shape-rendering", "crispEdges");
        if (!paint.filled())
            body_ += svgAttribute("fill", "none") + svgAttribute("stroke-width", shortNumber(paint.thickness));
        if (paint.shape == Shape::Dot) body_ += svgAttribute("stroke-linecap", "round");
        if (paint.shape == Shape::Line) body_ += svgAttribute("stroke-linejoin", "round");
        body_ += " d=\"";
    }

    void closePath(Paint /*paint*/) override { body_ += "\"/>\n"; }

    void addCorner(Spot spot, bool first) override {
        body_ += first ? 'M' : 'L';
        write(spot.x, 2, " ");
        write(spot.y, 2, "");
    }

    void addBox(Box box) override {
        addCorner({box.left, box.top}, true);
        body_ += 'H';
        write(box.right, 2, "V");
        write(box.bottom, 2, "H");
        write(box.left, 2, "z");
    }

    void addDot(Spot centre) override {
        body_ += 'M';
        write(centre.x, 1, " ");
        write(centre.y, 1, "h.01");
    }

    void addText(Spot onBaseline, std::string_view text, Lettering lettering) override {
        const std::string x = shortNumber(onBaseline.x), y = shortNumber(onBaseline.y);
        body_ += "<text" + svgAttribute("x", x) + svgAttribute("y", y) + svgPaint("fill", lettering.colour);
        if (lettering.upright) body_ += svgAttribute("transform", "rotate(-90 " + x + " " + y + ")");
        if (lettering.italic) body_ += svgAttribute("font-style", "italic");
        if (lettering.align != Align::Left)
            body_ += svgAttribute("text-anchor", lettering.align == Align::Centre ? "middle" : "end");
        if (lettering.bold) body_ += svgAttribute("font-weight", "bold");
        body_ += ">" + xmlText(text) + "</text>\n";
    }
};

}  // namespace

std::string figureSvg(const Figure& figure, float width) {
    return SvgSheet().element(figure, width, 1, "");
}

std::string printedSvg(const Figure& figure, float millimetres) {
    return "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n" +
           SvgSheet().element(figure, millimetres / millimetresInPixel, millimetresInPixel, "mm");
}

}  // namespace cellproof
