#include "figure/heatmap_frame.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "base/text.hpp"
#include "figure/print_text.hpp"

namespace cellproof {
namespace {

constexpr float treeDepth = 48;
constexpr float barPitch = 17;
constexpr float labelPitch = 12;
constexpr float widestLabel = 120;
constexpr float widestEntry = 280;
constexpr float rampWidth = 96;
constexpr float swatch = 10;
constexpr float entryGap = 12;
constexpr float mostLegendLength = 9000;  // Shared among the bars.
constexpr Colour noValue = rgb(0xB4BAC2);

std::string numberLabel(float value) {
    if (value < 0) return "−" + numberLabel(-value);
    return value >= 100 || value == std::round(value) ? withCommas(std::llround(value))
                                                      : decimal(value, value < 1 ? 2 : 1);
}

Colour colourOf(const HeatmapBar& bar, float value) {
    if (std::isnan(value)) return noValue;
    return bar.categories.empty() ? bar.scale.colourAt(bar.scale.shareOf(value)) : bar.colours[int(value)];
}

/// A piece of the legends, placed from their top left corner.
struct LegendItem {
    enum class Kind { Title, Text, Swatch, Ramp };

    Kind kind = Kind::Text;
    std::string text;
    Colour colour;
    const ColourScale* scale = nullptr;
    Spot place;
};

using LegendMeasure = std::function<float(std::string_view text, bool bold)>;

/// Sets the legends like text.
class Legends {
public:
    Legends(const HeatmapFigure& figure, LegendMeasure measure, float width)
        : measure_(std::move(measure)), width_(width) {
        addScale(figure.matrix.scale);
        int listed = 0;
        for (const HeatmapBar& bar : figure.bars) {
            if (bar.categories.empty()) addScale(bar.scale);
            listed += !bar.categories.empty();
        }
        for (const HeatmapBar& bar : figure.bars) {
            if (!bar.categories.empty()) addCategories(bar, std::max(1, int(mostLegendLength / width) / listed));
        }
    }

    float height() const { return pen_.y + Canvas::lineHeight; }

    void draw(Canvas& canvas, Spot corner) const {
        for (const LegendItem& item : items_) {
            const float x = corner.x + item.place.x, y = corner.y + item.place.y + Canvas::lineHeight / 2;
            if (item.kind == Ramp) {
                for (int step = 0; step < rampWidth; step += 2) {
                    canvas.rectangle({x + step, y - swatch / 2, x + step + 2, y + swatch / 2},
                                     item.scale->colourAt(step / (rampWidth - 2)));
                }
                continue;
            }
            if (item.kind == Swatch) canvas.rectangle({x, y - swatch / 2, x + swatch, y + swatch / 2}, item.colour);
            canvas.text({item.kind == Swatch ? x + swatch + 4 : x, y}, item.text,
                        {canvas.inks().text, Align::Left, item.kind == Title});
        }
    }

private:
    using enum LegendItem::Kind;

    std::string cut(std::string_view text, bool bold) const {
        return shortened(text, widestEntry, [&](std::string_view part) { return measure_(part, bold); });
    }

    void newLine() { pen_ = {0, pen_.y + Canvas::lineHeight}; }

    void put(LegendItem item, float advance) {
        item.place = {std::round(pen_.x), pen_.y};
        items_.push_back(std::move(item));
        pen_.x += advance;
    }

    void addScale(const ColourScale& scale) {
        const std::string title = cut(scale.title, true);
        const std::string low = numberLabel(scale.low), high = numberLabel(scale.high);
        const std::array widths{measure_(title, true) + 8, measure_(low, false) + 4, rampWidth + 4,
                                measure_(high, false)};
        if (pen_.x > 0 && pen_.x + widths[0] + widths[1] + widths[2] + widths[3] > width_) newLine();
        put({.kind = Title, .text = title}, widths[0]);
        if (pen_.x + widths[1] + widths[2] + widths[3] > width_) newLine();
        put({.text = low}, widths[1]);
        put({.kind = Ramp, .scale = &scale}, widths[2]);
        put({.text = high}, widths[3] + 2 * entryGap);
    }

    /// Lists the categories that the columns have.
    void addCategories(const HeatmapBar& bar, int lines) {
        std::vector<bool> present(bar.categories.size() + 1);
        for (const float value : bar.values) present[std::isnan(value) ? bar.categories.size() : int(value)] = true;
        newLine();
        const std::string title = cut(bar.scale.title, true);
        put({.kind = Title, .text = title}, measure_(title, true) + 8);
        auto left = std::ranges::count(present, true);
        for (std::size_t category = 0; category < present.size(); ++category) {
            if (!present[category]) continue;
            const bool none = category == bar.categories.size();
            const std::string text = cut(none ? bar.missing : bar.categories[category], false);
            const std::string more = "and " + withCommas(left) + " more";
            const float width = swatch + 4 + measure_(text, false);
            const float reserved = lines == 1 && left > 1 ? entryGap + measure_(more, false) : 0;
            if (pen_.x + width + reserved > width_) {
                if (--lines == 0) return put({.text = more}, 0);
                newLine();
            }
            put({.kind = Swatch, .text = text, .colour = colourOf(bar, none ? NAN : category)}, width + entryGap);
            --left;
        }
    }

    LegendMeasure measure_;
    float width_;
    Spot pen_;
    std::vector<LegendItem> items_;
};

Legends legendsOn(const Canvas& canvas, const HeatmapFigure& figure, float width) {
    return {figure, [&canvas](std::string_view text, bool bold) { return canvas.textWidth(text, bold); }, width};
}

float heatmapHeader(const HeatmapFigure& figure) {
    return (figure.cellTree.empty() ? 0 : treeDepth + 2) + barPitch * figure.bars.size() + 2;
}

/// A straight line along one axis, at `level` on the other.
struct Stroke {
    bool upright = false;
    float level = 0;
    float from = 0;
    float to = 0;

    auto operator<=>(const Stroke&) const = default;
};

/// Joins the strokes that overlap. Thousands of links share a few hundred pixels, and drawing each would pass the
/// 65,535 vertices of an ImGui window.
void drawStrokes(Canvas& canvas, std::vector<Stroke> strokes) {
    std::sort(strokes.begin(), strokes.end());
    for (auto next = strokes.begin(); next != strokes.end();) {
        auto [upright, level, from, to] = *next;
        for (; next != strokes.end() && next->upright == upright && next->level == level && next->from <= to; ++next) {
            to = std::max(to, next->to);
        }
        const auto spot = [&](float along) { return upright ? Spot{level, along} : Spot{along, level}; };
        canvas.line(std::array{spot(from), spot(to)}, canvas.inks().muted, 1);
    }
}

/// Draws the links, cut to the places from `first` to `last`. `spotOf` takes a place and a height to a whole pixel.
void drawDendrogram(Canvas& canvas, const std::vector<TreeLink>& tree, float first, float last,
                    const std::function<Spot(float, float)>& spotOf) {
    std::vector<Stroke> strokes;
    const auto stroke = [&](Spot a, Spot b) {
        if (a.y != b.y) strokes.push_back({true, a.x, std::min(a.y, b.y), std::max(a.y, b.y)});
        if (a.x != b.x) strokes.push_back({false, a.y, std::min(a.x, b.x), std::max(a.x, b.x)});
    };
    for (const TreeLink& link : tree) {
        stroke(spotOf(std::clamp(link.firstPlace, first, last), link.height),
               spotOf(std::clamp(link.secondPlace, first, last), link.height));
        for (const auto& [place, height] :
             {std::pair(link.firstPlace, link.firstHeight), std::pair(link.secondPlace, link.secondHeight)}) {
            if (place >= first && place <= last) stroke(spotOf(place, height), spotOf(place, link.height));
        }
    }
    drawStrokes(canvas, std::move(strokes));
}

/// Columns that share a pixel blend their colours.
Colour blended(const HeatmapBar& bar, int first, int end) {
    int red = 0, green = 0, blue = 0;
    for (int column = first; column < end; ++column) {
        const Colour colour = colourOf(bar, bar.values[column]);
        red += colour.red;
        green += colour.green;
        blue += colour.blue;
    }
    const int count = end - first;
    return {std::uint8_t(red / count), std::uint8_t(green / count), std::uint8_t(blue / count)};
}

void drawBar(Canvas& canvas, const HeatmapBar& bar, Box strip, Box window) {
    const int first = int(window.left);
    const int columns = std::min<int>(bar.values.size(), std::ceil(window.right)) - first;
    const int bins = std::min(columns, int(strip.width()));
    const auto start = [&](int bin) { return first + bin * columns / bins; };
    const auto edge = [&](int bin) {
        const float x = strip.left + (start(bin) - window.left) / window.width() * strip.width();
        return std::round(std::clamp(x, strip.left, strip.right));
    };
    for (int bin = 0, end = 0; bin < bins; bin = end) {
        const Colour colour = blended(bar, start(bin), start(bin + 1));
        for (end = bin + 1; end < bins && blended(bar, start(end), start(end + 1)) == colour;) ++end;
        const Box run{edge(bin), strip.top, edge(end), strip.bottom};
        canvas.rectangle(run, colour);
        const float value = bar.values[start(bin)];
        if (bar.categories.empty() || std::isnan(value) || colour != colourOf(bar, value)) continue;
        const std::string& name = bar.categories[int(value)];
        if (canvas.textWidth(name, false) + 4 > run.width()) continue;
        canvas.text(run.centre(), name, {inkOn(colour), Align::Centre});
    }
}

/// Where rows are thinner than text, every second, fourth, … gene is named, and a tick shows which row is meant.
void drawGeneLabels(Canvas& canvas, const std::vector<std::string>& genes, Box plot, Box window) {
    const float rowHeight = plot.height() / window.height();
    int step = 1;
    while (step * rowHeight < labelPitch) step *= 2;
    for (int row = step / 2; row < std::ssize(genes); row += step) {
        const float y = std::round(plot.top + (row + .5f - window.top) * rowHeight);
        if (y < plot.top + 3 || y > plot.bottom) continue;
        canvas.line(std::array{Spot{plot.right, y}, Spot{plot.right + 3, y}}, canvas.inks().muted, 1);
        canvas.text({plot.right + 6, y}, shortened(genes[row], widestLabel, canvas),
                    {.colour = canvas.inks().text, .italic = true});
    }
}

}  // namespace

Box heatmapPlot(const HeatmapFigure& figure, const Canvas& canvas, Box box) {
    float labels = 0;
    for (const std::string& gene : figure.genes) labels = std::max(labels, canvas.textWidth(gene, false));
    for (const HeatmapBar& bar : figure.bars) labels = std::max(labels, canvas.textWidth(bar.scale.title, true));
    return {std::round(box.left + (figure.geneTree.empty() ? 0 : treeDepth + 2)),
            std::round(box.top + heatmapHeader(figure)), std::round(box.right - std::min(labels, widestLabel) - 7),
            std::round(box.bottom - legendsOn(canvas, figure, box.width()).height() - 10)};
}

float heatmapFrameHeight(const HeatmapFigure& figure, float width) {
    return heatmapHeader(figure) + Legends(figure, estimatedTextWidth, width).height() + 10;
}

void drawHeatmapFrame(const HeatmapFigure& figure, Canvas& canvas, Box box, Box window) {
    const Box plot = heatmapPlot(figure, canvas, box);
    const auto spotOf = [&](float column, float row) { return placeOnPlot({column, row, column, row}, window, plot); };
    drawDendrogram(canvas, figure.cellTree, window.left, window.right, [&](float place, float height) {
        return Spot{std::floor(spotOf(place, 0).left), std::round(box.top + treeDepth * (1 - height))};
    });
    drawDendrogram(canvas, figure.geneTree, window.top, window.bottom, [&](float place, float height) {
        return Spot{std::round(box.left + treeDepth * (1 - height)), std::floor(spotOf(0, place).top)};
    });
    float top = plot.top - 2 - barPitch * figure.bars.size();
    for (const HeatmapBar& bar : figure.bars) {
        const Box strip{plot.left, top, plot.right, top + barPitch - 2};
        drawBar(canvas, bar, strip, window);
        canvas.text({plot.right + 6, strip.centre().y}, shortened(bar.scale.title, widestLabel, canvas, true),
                    {canvas.inks().muted, Align::Left, true});
        top += barPitch;
    }
    drawGeneLabels(canvas, figure.genes, plot, window);
    legendsOn(canvas, figure, box.width()).draw(canvas, {box.left, plot.bottom + 10});
}

std::string describeColumn(const HeatmapFigure& figure, int column) {
    std::string lines;
    for (const HeatmapBar& bar : figure.bars) {
        const float value = bar.values[column];
        lines += (lines.empty() ? "" : "\n") + bar.scale.title + ": ";
        lines += std::isnan(value)        ? bar.missing
                 : bar.categories.empty() ? numberLabel(value)
                                          : bar.categories[int(value)];
    }
    return lines;
}

}  // namespace cellproof
