#include "figure/gate_histogram.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace cellproof {
namespace {

constexpr int gateBins = 60;

Box gatePlot(Box box) {
    return {box.left + 38, box.top + 26, box.right - 18, box.bottom - Canvas::lineHeight - 4};
}

void drawGate(Canvas& canvas, Box box, const GateHistogram& histogram) {
    if (histogram.bins.empty()) return;
    const Inks& inks = canvas.inks();
    const Box plot = gatePlot(box);
    const float left = histogram.place(box, histogram.from.value_or(histogram.axis.low));
    const float right = histogram.place(box, histogram.to.value_or(histogram.axis.high));
    if (left < right) canvas.rectangle({left, plot.top, right, plot.bottom}, inks.accent.withAlpha(.1f));

    const int fullest = std::max(1, std::ranges::max(histogram.bins));
    const auto heightOf = [&](int cells) { return plot.bottom - plot.height() * std::sqrt(1.f * cells / fullest); };
    for (const int cells : {0, fullest / 4, fullest}) {
        const float y = std::round(heightOf(cells));
        canvas.line(std::array{Spot{plot.left, y}, Spot{plot.right, y}}, inks.rule, 1);
        canvas.text({plot.left - 8, y}, compactCount(cells, 4), {inks.muted, Align::Right});
    }
    const float width = plot.width() / gateBins;
    for (int bin = 0; bin < gateBins; ++bin) {
        const float x = plot.left + bin * width;
        const bool inside = x + width / 2 >= left && x + width / 2 <= right;
        canvas.rectangle({x, heightOf(histogram.bins[bin]), x + width - 1, plot.bottom},
                         inside ? inks.accent : inks.muted.withAlpha(.5f));
    }
    for (const float x : {left, right}) {
        canvas.line(std::array{Spot{x, plot.top}, Spot{x, plot.bottom}}, inks.text, 1.5);
        canvas.circle({x, plot.centre().y}, 6, inks.text);
        canvas.circle({x, plot.centre().y}, 4, inks.paper);
    }
    for (const Tick& tick : histogram.axis.ticks) {
        canvas.text({histogram.place(box, tick.value), plot.bottom + 13}, tick.label, {inks.muted, Align::Centre});
    }
    canvas.text({box.left, box.top + Canvas::lineHeight / 2}, "Cells, on a square-root scale", {inks.muted});
}

}  // namespace

void GateHistogram::count(std::span<const float> values) {
    float low = INFINITY, high = -INFINITY;
    for (const float value : values) {
        if (!std::isfinite(value)) continue;
        low = std::min(low, value);
        high = std::max(high, value);
    }
    axis = low <= high ? roundAxis(low, high, 5) : Axis();
    bins.assign(gateBins, 0);
    for (const float value : values) {
        if (std::isfinite(value)) ++bins[std::clamp(static_cast<int>(axis.place(value, 0, gateBins)), 0, gateBins - 1)];
    }
}

float GateHistogram::place(Box box, double value) const {
    return axis.place(std::clamp(value, axis.low, axis.high), gatePlot(box).left, gatePlot(box).right);
}

double GateHistogram::valueAt(Box box, float x) const {
    const Box plot = gatePlot(box);
    const double range = axis.high - axis.low;
    const double scale = std::pow(10, std::ceil(std::log10(100 / range)));
    return std::round((axis.low + range * std::clamp((x - plot.left) / plot.width(), 0.f, 1.f)) * scale) / scale;
}

Figure gateFigure(GateHistogram histogram) {
    return {histogram.title, 130,
            [histogram = std::move(histogram)](Canvas& canvas, Box box) { drawGate(canvas, box, histogram); }};
}

}  // namespace cellproof
