#include "figure/heatmap_figure.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <memory>

namespace cellproof {
namespace {

void drawHeatmapTiles(const HeatmapMatrix& matrix, Canvas& canvas, Box plot, Box window) {
    const HeatmapImage image = heatmapImage(matrix, window, int(plot.width()), int(plot.height()));
    const Box covered = placeOnPlot(image.window, window, plot);
    // Edges on whole pixels leave no seams between tiles.
    const auto x = [&](int column) {
        return std::round(std::clamp(covered.left + covered.width() * column / image.width, plot.left, plot.right));
    };
    const auto y = [&](int row) {
        return std::round(std::clamp(covered.top + covered.height() * row / image.height, plot.top, plot.bottom));
    };
    std::vector<std::pair<Colour, Box>> tiles;
    for (int row = 0; row < image.height; ++row) {
        const Colour* colours = &image.pixels[std::size_t(row) * image.width];
        for (int first = 0, end = 0; first < image.width; first = end) {
            while (end < image.width && colours[end] == colours[first]) ++end;
            tiles.emplace_back(colours[first], Box{x(first), y(row), x(end), y(row + 1)});
        }
    }
    // Tiles of one colour share a path in SVG.
    std::ranges::stable_sort(tiles, {}, [](const auto& tile) { return std::bit_cast<std::uint32_t>(tile.first); });
    for (const auto& [colour, box] : tiles) canvas.rectangle(box, colour);
}

}  // namespace

Figure heatmapFigure(std::string title, HeatmapFigure heatmap, Box window) {
    const auto kept = std::make_shared<const HeatmapFigure>(std::move(heatmap));
    // Room for the name of every gene, up to about a hundred.
    const float rows = std::clamp(std::round(15 * window.height()), 160.f, window.height() > 120 ? 600.f : 1600.f);
    return {.title = std::move(title),
            .draw =
                [kept, window](Canvas& canvas, Box box) {
                    const Box plot = heatmapPlot(*kept, canvas, box);
                    if (plot.width() >= 1 && plot.height() >= 1) drawHeatmapTiles(kept->matrix, canvas, plot, window);
                    drawHeatmapFrame(*kept, canvas, box, window);
                },
            .heightByWidth = [kept, rows](float width) { return rows + heatmapFrameHeight(*kept, width); }};
}

}  // namespace cellproof
