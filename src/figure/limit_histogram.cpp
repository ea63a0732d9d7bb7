#include "figure/limit_histogram.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "base/text.hpp"
#include "figure/axis.hpp"

namespace cellproof {
namespace {

constexpr int limitBars = 64;

std::vector<Tick> limitTicks(const LimitHistogram& histogram) {
    std::vector<Tick> ticks;
    if (histogram.logarithmic) {
        const bool wide = histogram.high / histogram.low > 2000;
        for (int power = 0; power < 9; ++power) {
            for (const int factor : {1, 2, 5}) {
                const int value = factor * static_cast<int>(std::lround(std::pow(10, power)));
                if (factor == 1 || !wide) ticks.push_back({static_cast<double>(value), compactCount(value, 3)});
            }
        }
    } else {
        ticks = roundAxis(histogram.low, histogram.high, 8).ticks;
    }
    std::erase_if(ticks, [&](const Tick& tick) { return tick.value < histogram.low || tick.value > histogram.high; });
    return ticks;
}

void drawLimitHistogram(Canvas& canvas, Box box, const LimitHistogram& histogram) {
    const Inks& inks = canvas.inks();
    const Box plot = LimitHistogram::plotIn(box);
    const auto xAt = [&](double share) { return std::round(plot.left + static_cast<float>(share) * plot.width()); };
    const std::vector<float>& sorted = *histogram.sorted;

    std::array<int, limitBars> cells{};
    auto from = sorted.begin();
    for (int bar = 0; bar < limitBars; ++bar) {
        const auto to = bar + 1 == limitBars
                            ? sorted.end()
                            : std::lower_bound(from, sorted.end(), histogram.valueAt((bar + 1.0) / limitBars));
        cells[bar] = static_cast<int>(to - from);
        from = to;
    }
    const double most = std::ranges::max(cells);
    for (int bar = 0; bar < limitBars; ++bar) {
        if (cells[bar] == 0) continue;
        const float height = std::max(2.F, static_cast<float>(std::sqrt(cells[bar] / most)) * (plot.height() - 6));
        const Box column{xAt(1.0 * bar / limitBars), plot.top, xAt((bar + 1.0) / limitBars), plot.bottom};
        const bool pointed = canvas.hotspot({column, countOf(cells[bar], "cell")});
        canvas.rectangle({column.left, plot.bottom - height, column.right - 1, plot.bottom},
                         pointed ? inks.text : inks.accent);
    }
    canvas.line(std::array{Spot{plot.left, plot.bottom}, Spot{plot.right, plot.bottom}}, inks.rule, 1);
    for (const Tick& tick : limitTicks(histogram))
        canvas.text({xAt(histogram.shareOf(tick.value)), plot.bottom + 11}, tick.label, {inks.muted, Align::Centre});

    for (const auto& [value, upper, label] : histogram.limits) {
        const float x = xAt(histogram.shareOf(value));
        canvas.rectangle({upper ? x : plot.left, plot.top, upper ? plot.right : x, plot.bottom},
                         mix(inks.paper, inks.muted, 0.3F).withAlpha(0.6F));
        canvas.line(std::array{Spot{x, plot.top}, Spot{x, plot.bottom}}, inks.text, 2);
        canvas.circle({x, plot.centre().y}, 7, inks.text);
        canvas.circle({x, plot.centre().y}, 4.5F, inks.paper);
        canvas.text({upper ? box.right : box.left, box.top + Canvas::lineHeight / 2 - 3},
                    shortened(label, box.width() / static_cast<float>(histogram.limits.size()), canvas),
                    {inks.text, upper ? Align::Right : Align::Left});
    }
}

}  // namespace

Box LimitHistogram::plotIn(Box box) {
    return {box.left + 12, box.top + Canvas::lineHeight, box.right - 12, box.bottom - Canvas::lineHeight};
}

double LimitHistogram::shareOf(double value) const {
    value = std::clamp(value, low, high);
    return logarithmic ? std::log(value / low) / std::log(high / low) : (value - low) / (high - low);
}

double LimitHistogram::valueAt(double share) const {
    return logarithmic ? low * std::pow(high / low, share) : low + share * (high - low);
}

int LimitHistogram::cellsBeyond(const Limit& limit) const {
    const auto value = static_cast<float>(limit.value);
    return static_cast<int>(limit.upper ? sorted->end() - std::ranges::upper_bound(*sorted, value)
                                        : std::ranges::lower_bound(*sorted, value) - sorted->begin());
}

Figure limitFigure(LimitHistogram histogram, float height) {
    return {histogram.title, height, [histogram = std::move(histogram)](Canvas& canvas, Box box) {
                drawLimitHistogram(canvas, box, histogram);
            }};
}

}  // namespace cellproof
