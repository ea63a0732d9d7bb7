#include "figure/map_figure.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "base/text.hpp"
#include "figure/map_names.hpp"
#include "figure/print_text.hpp"

namespace cellproof {
namespace {

constexpr int mostMapKeyEntries = 120;
// Dots are sorted by colour to share paths, but only within a layer, so that no colour is always in front.
constexpr int mapLayers = 8;
constexpr float mapAxisRoom = 20, mapPanelGap = 10, mapRow = Canvas::lineHeight;

/// Where everything stands at one width. Places are from the figure's corner.
struct MapLayout {
    float width = 0;
    int columns = 1;
    Box area;  // Of the first panel's cells.
    float scale = 1;
    float radius = 1;
    std::vector<PlacedName> names;
    int keyEntries = 0;
    int keyColumns = 1;
    float panelsEnd = 0;
    float height = 0;
};

class MapDrawing {
public:
    explicit MapDrawing(MapPlot plot)
        : plot_(std::move(plot)), window_(plot_.window ? *plot_.window : extentOfCells(*plot_.positions)) {
        if (!(window_.width() >= 0)) window_ = {};
        if (const int more = static_cast<int>(plot_.key.size()) - mostMapKeyEntries + 1; more > 1) {
            plot_.key.resize(mostMapKeyEntries);
            plot_.key.back() = {"and " + withCommas(more) + " more", Colour().withAlpha(0)};
        }
        // Identical cells have no extent.
        if (window_.width() == 0 || window_.height() == 0) window_ = window_.inset(-1, -1);
    }

    const MapLayout& layOut(float width) {
        if (width == layout_.width) return layout_;
        layout_ = {.width = width};
        const int panels = std::max<int>(plot_.panels.size(), 1);
        const int fitting = std::max(2, int((width - mapAxisRoom) / 165)), rows = (panels + fitting - 1) / fitting;
        layout_.columns = (panels + rows - 1) / rows;
        const float side = (width - mapAxisRoom + mapPanelGap) / layout_.columns - mapPanelGap;
        const float tallest = side > 600 ? .8f : 1.05f;
        fit({mapAxisRoom, heading(), mapAxisRoom + side,
             heading() + std::round(side * std::clamp(window_.height() / window_.width(), .6f, tallest))},
            plot_.window ? 1 : .92f);
        if (!placeNames()) layout_.keyEntries = plot_.key.size();
        float widest = 0;
        for (int entry = 0; entry < layout_.keyEntries; ++entry)
            widest = std::max(widest, estimatedTextWidth(plot_.key[entry].name, false));
        layout_.keyColumns = std::max(1, int((width - mapAxisRoom) / (widest + 30)));
        const int keyRows = (layout_.keyEntries + layout_.keyColumns - 1) / layout_.keyColumns;
        layout_.panelsEnd = rows * (layout_.area.bottom + mapPanelGap) - mapPanelGap;
        layout_.height = layout_.panelsEnd + mapAxisRoom + 4 + (plot_.key.empty() ? 1 : keyRows) * mapRow;
        return layout_;
    }

    void draw(Canvas& canvas, Box box) {
        layOut(box.width());
        for (int place = 0; place < std::ssize(plot_.panels); ++place) {
            const int row = place / layout_.columns;
            const Spot shift{box.left + place % layout_.columns * (layout_.area.width() + mapPanelGap),
                             box.top + row * (layout_.area.bottom + mapPanelGap)};
            drawCells(canvas, plot_.panels[place], layout_.area.moved(shift));
            if (heading() > 0) drawHeading(canvas, plot_.panels[place], layout_.area.moved(shift));
        }
        for (PlacedName name : layout_.names) {
            name.move({box.left, box.top});
            drawMapName(canvas, name, plot_.key[name.group].colour);
        }
        drawAxes(canvas, {box.left + mapAxisRoom - 3, box.top + layout_.panelsEnd + 3});
        const Box below{box.left + mapAxisRoom - 3, box.top + layout_.panelsEnd + mapAxisRoom + 4, box.right,
                        box.bottom};
        if (plot_.key.empty())
            drawUnit(canvas, below);
        else
            drawKey(canvas, below);
    }

private:
    int cells() const { return plot_.positions->size() / 2; }
    bool oneRamp() const {
        return std::ranges::all_of(plot_.panels, [&](const MapPanel& one) { return one.ramp == plot_.panels[0].ramp; });
    }
    float heading() const {
        if (plot_.panels.empty() || plot_.panels.front().title.empty()) return 0;
        return mapRow + (oneRamp() ? 0 : 14);
    }

    Spot spotOf(int cell, Box area) const {
        return {area.centre().x + ((*plot_.positions)[2 * cell] - window_.centre().x) * layout_.scale,
                area.centre().y - ((*plot_.positions)[2 * cell + 1] - window_.centre().y) * layout_.scale};
    }

    void fit(Box area, float share) {
        layout_.area = area;
        layout_.scale = share * std::min(area.width() / window_.width(), area.height() / window_.height());
        int inView = 1;
        for (int cell = 0; cell < cells(); ++cell) inView += area.contains(spotOf(cell, area));
        const float side = layout_.scale * std::sqrt(window_.width() * window_.height());
        layout_.radius =
            std::clamp(.3f * side / std::sqrt(float(inView)), .8f, std::clamp(area.width() / 170, 1.5f, 3.f));
    }

    /// The cells draw together until all names have room. Returns whether they do.
    bool placeNames() {
        if (!plot_.named || plot_.panels.size() != 1 || plot_.key.size() > mostNamesOnMap) return false;
        std::vector<std::string> names;
        for (const MapKeyEntry& entry : plot_.key) names.push_back(entry.name);
        const Box first = layout_.area;
        for (int attempt = 0; attempt < (plot_.window ? 1 : 5); ++attempt) {
            Box area = first;
            area.bottom += std::round(first.height() * .04f * attempt);
            fit(area, plot_.window ? 1 : .88f - .08f * attempt);
            std::vector<MapDot> dots(cells());
            for (int cell = 0; cell < cells(); ++cell) dots[cell] = {spotOf(cell, area), plot_.panels[0].shades[cell]};
            NamePlacing placing = placeMapNames(dots, layout_.radius, names, area,
                                                [](std::string_view text) { return estimatedTextWidth(text, false); });
            layout_.names = std::move(placing.names);
            if (placing.missing.empty()) return true;
        }
        return false;
    }

    void drawCells(Canvas& canvas, const MapPanel& panel, Box area) const {
        const float grain = std::max(layout_.radius * .8f, 1.15f);
        const int columns = int(area.width() / grain) + 1, rows = int(area.height() / grain) + 1;
        const auto depth = [&](int cell) {
            return panel.highInFront ? panel.shades[cell] : std::min<int>(panel.shades[cell], 0);
        };
        std::vector<int> front(std::size_t(columns) * rows, -1);
        for (int cell = 0; cell < cells(); ++cell) {
            const Spot spot = spotOf(cell, area);
            if (panel.shades[cell] == MapPanel::hidden || !area.contains(spot)) continue;
            int& shown = front[int((spot.y - area.top) / grain) * columns + int((spot.x - area.left) / grain)];
            if (shown < 0 || depth(cell) > depth(shown)) shown = cell;
        }
        std::erase(front, -1);
        // Within a colour they stay in rows, which packs well.
        std::ranges::stable_sort(front, {}, [&](int cell) {
            const int shade = panel.shades[cell];
            return shade + (shade < 0 || panel.highInFront ? 0 : cell % mapLayers << 16);
        });
        const Colour faint = mix(canvas.inks().paper, faintCell.withAlpha(1), .4f);
        for (const int cell : front)
            canvas.circle(spotOf(cell, area), layout_.radius,
                          panel.shades[cell] < 0 ? faint : panel.palette[panel.shades[cell]]);
    }

    /// From `start` to the right.
    static void drawBar(Canvas& canvas, const MapPanel& panel, Spot start, float length, float half) {
        const std::string low = panel.ramp->lowText();
        const float left = start.x + canvas.textWidth(low, false) + 4, step = length / panel.palette.size();
        canvas.text(start, low, {canvas.inks().text});
        // Each shade reaches to the end, so that no seams show between them.
        for (std::size_t shade = 0; shade < panel.palette.size(); ++shade)
            canvas.rectangle({left + shade * step, start.y - half, left + length, start.y + half},
                             panel.palette[shade]);
        canvas.text({left + length + 4, start.y}, panel.ramp->highText(), {canvas.inks().text});
    }

    void drawHeading(Canvas& canvas, const MapPanel& panel, Box area) const {
        const float top = area.top - heading();
        // Without a frame, the islands of neighbouring maps run together.
        const Spot corner{area.left, area.top};
        canvas.line(std::array{corner, Spot{area.right, area.top}, Spot{area.right, area.bottom},
                               Spot{area.left, area.bottom}, corner},
                    canvas.inks().rule, .8f);
        canvas.text({area.left, top + mapRow / 2}, shortened(panel.title, area.width(), canvas, true),
                    {.colour = canvas.inks().text, .bold = true, .italic = panel.italic});
        if (panel.ramp && !oneRamp()) drawBar(canvas, panel, {area.left, top + mapRow + 5}, 48, 3);
    }

    void drawAxes(Canvas& canvas, Spot corner) const {
        const Colour ink = canvas.inks().text;
        const float length =
            std::clamp(canvas.textWidth(plot_.axis + " 1", false) + 12, 50.f, std::max(50.f, layout_.area.height()));
        const Spot right{corner.x + length, corner.y}, top{corner.x, corner.y - length};
        canvas.line(std::array{top, corner, right}, ink, .9f);
        canvas.line(std::array<Spot, 3>{{{right.x - 4, right.y - 2.5f}, right, {right.x - 4, right.y + 2.5f}}}, ink,
                    .9f);
        canvas.line(std::array<Spot, 3>{{{top.x - 2.5f, top.y + 4}, top, {top.x + 2.5f, top.y + 4}}}, ink, .9f);
        canvas.text({corner.x + 1, corner.y + 10}, plot_.axis + " 1", {ink});
        canvas.text({corner.x - 10, corner.y - 1}, plot_.axis + " 2", {.colour = ink, .upright = true});
    }

    void drawUnit(Canvas& canvas, Box box) const {
        if (plot_.panels.empty() || !plot_.panels.front().ramp) return;
        const Spot start{box.left, box.top + mapRow / 2};
        if (!oneRamp()) return canvas.text(start, shortened(plot_.unit, box.width(), canvas), {canvas.inks().text});
        const RampEnds& ends = *plot_.panels.front().ramp;
        const float forEnds = canvas.textWidth(ends.lowText() + ends.highText(), false) + 22;
        const std::string unit = shortened(plot_.unit, box.width() - forEnds - 60, canvas);
        const float taken = canvas.textWidth(unit, false);
        canvas.text(start, unit, {canvas.inks().text});
        drawBar(canvas, plot_.panels.front(), {start.x + taken + 14, start.y},
                std::min(128.f, box.width() - taken - forEnds), 4);
    }

    void drawKey(Canvas& canvas, Box box) const {
        const float pitch = box.width() / layout_.keyColumns;
        const int rows = (layout_.keyEntries + layout_.keyColumns - 1) / layout_.keyColumns;
        for (int entry = 0; entry < layout_.keyEntries; ++entry) {
            const int column = entry / rows;
            const Spot spot{box.left + column * pitch, box.top + (entry % rows + .5f) * mapRow};
            canvas.circle({spot.x + 4, spot.y}, 4, plot_.key[entry].colour);
            canvas.text({spot.x + 13, spot.y}, shortened(plot_.key[entry].name, pitch - 17, canvas),
                        {canvas.inks().text});
        }
    }

    MapPlot plot_;
    Box window_;
    MapLayout layout_;
};

}  // namespace

Box extentOfCells(std::span<const float> positions) {
    Box extent{INFINITY, INFINITY, -INFINITY, -INFINITY};
    for (std::size_t i = 0; i + 1 < positions.size(); i += 2) {
        extent = {std::min(extent.left, positions[i]), std::min(extent.top, positions[i + 1]),
                  std::max(extent.right, positions[i]), std::max(extent.bottom, positions[i + 1])};
    }
    return extent;
}

Figure mapFigure(MapPlot plot) {
    const auto drawing = std::make_shared<MapDrawing>(std::move(plot));
    return {.draw = [drawing](Canvas& canvas, Box box) { drawing->draw(canvas, box); },
            .heightByWidth = [drawing](float width) { return drawing->layOut(width).height; }};
}

}  // namespace cellproof
