#include "figure/heatmap_image.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace cellproof {

float ColourScale::shareOf(float value) const {
    const auto scaled = [&](float number) { return logarithmic ? std::log1p(number) : number; };
    return high > low ? std::clamp((scaled(value) - scaled(low)) / (scaled(high) - scaled(low)), 0.f, 1.f) : 0;
}

Colour ColourScale::colourAt(float share) const {
    if (!diverging) return rampColour(share);
    constexpr Colour middle = rgb(0xF4F4F2);
    return share < .5f ? mix(rgb(0x1B5AA6), middle, 2 * share) : mix(middle, rgb(0xB0182B), 2 * share - 1);
}

HeatmapImage heatmapImage(const HeatmapMatrix& matrix, Box window, int widest, int tallest) {
    const int left = std::max(0, int(window.left)), top = std::max(0, int(window.top));
    const int columns = std::min(matrix.columns, int(std::ceil(window.right))) - left;
    const int rows = std::min(matrix.rows, int(std::ceil(window.bottom))) - top;
    HeatmapImage image{{float(left), float(top), float(left + columns), float(top + rows)},
                       std::min(columns, widest),
                       std::min(rows, tallest),
                       {}};
    std::array<Colour, 256> colours;
    for (int step = 0; step < 256; ++step) colours[step] = matrix.scale.colourAt(step / 255.f);

    image.pixels.reserve(std::size_t(image.width) * image.height);
    std::vector<float> sums(columns);
    for (int y = 0; y < image.height; ++y) {
        const int firstRow = y * rows / image.height, endRow = (y + 1) * rows / image.height;
        std::ranges::fill(sums, 0);
        for (int row = firstRow; row < endRow; ++row) {
            for (int column = 0; column < columns; ++column) sums[column] += matrix.at(top + row, left + column);
        }
        for (int x = 0; x < image.width; ++x) {
            const int first = x * columns / image.width, end = (x + 1) * columns / image.width;
            float sum = 0;
            for (int column = first; column < end; ++column) sum += sums[column];
            const float mean = sum / float((end - first) * (endRow - firstRow));
            image.pixels.push_back(colours[int(255 * matrix.scale.shareOf(mean))]);
        }
    }
    return image;
}

Box placeOnPlot(Box part, Box window, Box plot) {
    const auto x = [&](float column) { return plot.left + (column - window.left) / window.width() * plot.width(); };
    const auto y = [&](float row) { return plot.top + (row - window.top) / window.height() * plot.height(); };
    return {x(part.left), y(part.top), x(part.right), y(part.bottom)};
}

}  // namespace cellproof
