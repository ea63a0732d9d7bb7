#include "figure/map_figure.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <tuple>

#include "base/text.hpp"
#include "figure/svg.hpp"

namespace cellproof {
namespace {

constexpr std::size_t mostMapKeyEntries = 120;
// Dots are sorted by colour to share paths, but only within a layer, so that no colour is always in front.
constexpr int mapLayers = 8;

Box extentOfCells(const std::vector<float>& positions) {
    Box extent{INFINITY, INFINITY, -INFINITY, -INFINITY};
    for (std::size_t i = 0; i + 1 < positions.size(); i += 2) {
        extent = {std::fmin(extent.left, positions[i]), std::fmin(extent.top, positions[i + 1]),
                  std::fmax(extent.right, positions[i]), std::fmax(extent.bottom, positions[i + 1])};
    }
    return extent.inset(-.04f * extent.width(), -.04f * extent.height());
}

/// Fits `window` into `area`, with one scale for both axes.
Spot placeOnMap(Spot spot, Box window, Box area) {
    constexpr float leastExtent = 1e-6f;
    const float scale = std::min(area.width() / std::max(window.width(), leastExtent),
                                 area.height() / std::max(window.height(), leastExtent));
    return {area.centre().x + (spot.x - window.centre().x) * scale,
            area.centre().y - (spot.y - window.centre().y) * scale};
}

void drawMapCells(const MapPlot& plot, Canvas& canvas, Box area) {
    const auto spotOf = [&](int cell) {
        return placeOnMap({plot.positions[2 * cell], plot.positions[2 * cell + 1]}, *plot.window, area);
    };
    const auto opaque = [&](int cell) { return plot.colours[cell].alpha == 255; };
    const int cells = std::min(plot.positions.size() / 2, plot.colours.size());
    const int columns = int(area.width() / plot.grain) + 1, rows = int(area.height() / plot.grain) + 1;
    std::vector<int> front(std::size_t(columns) * rows, -1);
    int inView = 0;
    for (int cell = 0; cell < cells; ++cell) {
        const Spot spot = spotOf(cell);
        if (!area.contains(spot)) continue;
        ++inView;
        int& shown = front[int((spot.y - area.top) / plot.grain) * columns + int((spot.x - area.left) / plot.grain)];
        if (shown < 0 || opaque(cell) || !opaque(shown)) shown = cell;
    }
    std::erase(front, -1);
    std::ranges::sort(front, {}, [&](int cell) {
        return std::tuple(opaque(cell), cell % mapLayers, std::bit_cast<std::uint32_t>(plot.colours[cell]), cell);
    });
    const float roomForEach = std::sqrt(area.width() * area.height() / std::max(inView, 1));
    const float radius = std::max(std::min(std::sqrt(roomForEach) * .62f, 4.5f), .65f * plot.grain);
    for (const int cell : front) canvas.circle(spotOf(cell), radius, plot.colours[cell]);
}

void drawMapTags(const MapPlot& plot, Canvas& canvas, Box area) {
    std::vector<Box> taken;
    for (const MapTag& tag : plot.tags) {
        const Spot spot = placeOnMap(tag.place, *plot.window, area);
        const float half = canvas.textWidth(tag.text, true) / 2 + 4;
        const auto covers = [&](Box other) { return other.inset(-half, -8).contains(spot); };
        if (!area.inset(half, 8).contains(spot) || std::ranges::any_of(taken, covers)) continue;
        taken.push_back({spot.x - half, spot.y - 8, spot.x + half, spot.y + 8});
        canvas.rectangle(taken.back(), canvas.inks().paper.withAlpha(.8f));
        canvas.text(spot, tag.text, {canvas.inks().text, Align::Centre, true});
    }
}

void drawMapRamp(const MapRamp& ramp, Canvas& canvas, Spot centre) {
    constexpr float half = 100;
    const auto edge = [&](std::size_t step) {
        return std::round(centre.x - half + 2 * half * step / ramp.colours.size());
    };
    for (std::size_t step = 0; step < ramp.colours.size(); ++step)
        canvas.rectangle({edge(step), centre.y - 5, edge(step + 1), centre.y + 5}, ramp.colours[step]);
    canvas.text({centre.x - half - 8, centre.y}, ramp.low, {canvas.inks().muted, Align::Right});
    canvas.text({centre.x + half + 8, centre.y}, ramp.high, {canvas.inks().muted});
}

void drawMapKey(const std::vector<MapKeyEntry>& legend, Canvas& canvas, Box box, int columns) {
    const float pitch = box.width() / columns;
    for (int i = 0; i < std::ssize(legend); ++i) {
        const int row = i / columns;
        const Spot spot{box.left + i % columns * pitch, box.top + (row + .5f) * Canvas::lineHeight};
        canvas.circle({spot.x + 5, spot.y}, 5, legend[i].colour);
        canvas.text({spot.x + 15, spot.y}, shortened(legend[i].name, pitch - 19, canvas), {canvas.inks().text});
    }
}

}  // namespace

Figure mapFigure(MapPlot plot, float width) {
    if (!plot.window) plot.window = extentOfCells(plot.positions);
    if (const std::size_t entries = plot.legend.size(); entries > mostMapKeyEntries) {
        plot.legend.resize(mostMapKeyEntries);
        plot.legend.back() = {"and " + withCommas(entries - mostMapKeyEntries + 1) + " more", Colour{}.withAlpha(0)};
    }
    float widest = 0;
    for (const MapKeyEntry& entry : plot.legend) widest = std::max(widest, estimatedTextWidth(entry.name, false));
    const int columns = std::max(1, int(width / (widest + 44)));
    const int rows = (std::ssize(plot.legend) + columns - 1) / columns + (plot.ramp.colours.empty() ? 0 : 1);
    const float plotHeight = std::round(width * plot.aspect);
    std::string title = plot.title;
    return {std::move(title), plotHeight + 8 + rows * Canvas::lineHeight,
            [plot = std::move(plot), plotHeight, columns](Canvas& canvas, Box box) {
                const Box area{box.left, box.top, box.right, box.top + plotHeight};
                drawMapCells(plot, canvas, area);
                drawMapTags(plot, canvas, area);
                const Spot corner{area.left, area.top};
                canvas.line(std::array{corner, Spot{area.right, area.top}, Spot{area.right, area.bottom},
                                       Spot{area.left, area.bottom}, corner},
                            canvas.inks().rule, 1);
                drawMapKey(plot.legend, canvas, {box.left, area.bottom + 8, box.right, box.bottom}, columns);
                if (!plot.ramp.colours.empty())
                    drawMapRamp(plot.ramp, canvas, {box.centre().x, box.bottom - Canvas::lineHeight / 2});
            }};
}

}  // namespace cellproof
