#include "figure/limit_histogram.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "base/csv.hpp"
#include "base/text.hpp"
#include "figure/axis.hpp"

namespace cellproof {
namespace {

constexpr int limitBars = 64;

std::vector<Tick> limitTicks(const LimitHistogram& histogram, float width) {
    std::vector<Tick> ticks;
    if (histogram.logarithmic) {
        const bool wide = width < 130 * std::log10(histogram.high / histogram.low);
        for (int power = 0; power < 9; ++power) {
            for (const int factor : {1, 2, 5}) {
                const int value = factor * static_cast<int>(std::lround(std::pow(10, power)));
                if (factor == 1 || !wide) ticks.push_back({static_cast<double>(value), compactCount(value, 3)});
            }
        }
    } else {
        ticks = roundAxis(histogram.low, histogram.high, std::clamp(static_cast<int>(width / 60), 2, 8)).ticks;
    }
    std::erase_if(ticks, [&](const Tick& tick) { return tick.value < histogram.low || tick.value > histogram.high; });
    return ticks;
}

bool isDrawn(const LimitHistogram& histogram, const LimitHistogram::Limit& limit) {
    return !limit.label.empty() && (limit.upper ? limit.value < histogram.high : limit.value > histogram.low);
}

double edgeOfBar(const LimitHistogram& histogram, int bar) {
    return histogram.valueAt(1.0 * bar / limitBars);
}

std::array<int, limitBars> cellsInBars(const LimitHistogram& histogram) {
    const std::vector<float>& sorted = *histogram.sorted;
    std::array<int, limitBars> cells{};
    auto from = sorted.begin();
    for (int bar = 0; bar < limitBars; ++bar) {
        const auto to =
            bar + 1 == limitBars ? sorted.end() : std::lower_bound(from, sorted.end(), edgeOfBar(histogram, bar + 1));
        cells[bar] = static_cast<int>(to - from);
        from = to;
    }
    return cells;
}

void drawLimitHistogram(Canvas& canvas, Box box, const LimitHistogram& histogram) {
    const Inks& inks = canvas.inks();
    const Box plot = LimitHistogram::plotIn(box);
    const auto xAt = [&](double share) { return std::round(plot.left + static_cast<float>(share) * plot.width()); };
    const std::array<int, limitBars> cells = cellsInBars(histogram);
    const double most = std::max(1, std::ranges::max(cells));
    const auto heightOf = [&](double count) { return static_cast<float>(std::sqrt(count / most)) * plot.height(); };

    for (int bar = 0; bar < limitBars; ++bar) {
        if (cells[bar] == 0) continue;
        const Box column{xAt(1.0 * bar / limitBars), plot.top, xAt((bar + 1.0) / limitBars), plot.bottom};
        const bool pointed = canvas.hotspot({column, countOf(cells[bar], "cell")});
        canvas.rectangle(
            {column.left, plot.bottom - std::max(2.F, heightOf(cells[bar])), column.right - 1, plot.bottom},
            pointed ? inks.text : inks.accent);
    }
    for (const LimitHistogram::Limit& limit : histogram.limits) {
        if (!isDrawn(histogram, limit)) continue;
        const float x = xAt(histogram.shareOf(limit.value));
        canvas.rectangle({limit.upper ? x : plot.left, plot.top, limit.upper ? plot.right : x, plot.bottom},
                         mix(inks.paper, inks.muted, 0.3F).withAlpha(0.6F));
        canvas.line(std::array{Spot{x, plot.top}, Spot{x, plot.bottom}}, inks.text, 2);
    }

    canvas.line(std::array{Spot{plot.left, plot.top}, Spot{plot.left, plot.bottom}, Spot{plot.right, plot.bottom}},
                inks.muted, 1);
    for (const Tick& tick : limitTicks(histogram, plot.width())) {
        const float x = xAt(histogram.shareOf(tick.value));
        canvas.line(std::array{Spot{x, plot.bottom}, Spot{x, plot.bottom + 3}}, inks.muted, 1);
        canvas.text({x, plot.bottom + 12}, tick.label, {inks.muted, Align::Centre});
    }
    float lastTick = plot.top - 2 * Canvas::lineHeight;
    for (int power = static_cast<int>(std::log10(most)); power >= 0; --power) {
        for (const int factor : {5, 2, 1}) {
            const int count = factor * static_cast<int>(std::lround(std::pow(10, power)));
            const float y = std::round(plot.bottom - heightOf(count));
            if (count > most || y < lastTick + 1.3F * Canvas::lineHeight || y > plot.bottom - 12) continue;
            canvas.line(std::array{Spot{plot.left - 3, y}, Spot{plot.left, y}}, inks.muted, 1);
            canvas.text({plot.left - 6, y}, compactCount(count, 3), {inks.muted, Align::Right});
            lastTick = y;
        }
    }
    canvas.text({plot.centre().x, box.bottom - Canvas::lineHeight / 2}, histogram.axis, {inks.text, Align::Centre});
    canvas.text({box.left + Canvas::lineHeight / 2, plot.centre().y}, "Cells (√ scale)",
                {.colour = inks.text, .align = Align::Centre, .upright = true});
}

std::string barsAsCsv(const LimitHistogram& histogram) {
    const std::array<int, limitBars> cells = cellsInBars(histogram);
    CsvWriter csv;
    csv.titles({"from", "to", "cells"}).endRow();
    for (int bar = 0; bar < limitBars; ++bar)
        csv.number(edgeOfBar(histogram, bar)).number(edgeOfBar(histogram, bar + 1)).number(cells[bar]).endRow();
    return csv.content();
}

}  // namespace

Box LimitHistogram::plotIn(Box box) {
    return {box.left + 54, box.top + 10, box.right - 12, box.bottom - 2 * Canvas::lineHeight - 4};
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

Figure limitFigure(const LimitHistogram& histogram, float height) {
    std::string limits;
    for (const LimitHistogram::Limit& limit : histogram.limits) {
        if (!limit.label.empty()) limits += " " + limit.label + (isDrawn(histogram, limit) ? " (shaded)." : ".");
    }
    return {.title = histogram.title,
            .height = height,
            .draw = [histogram](Canvas& canvas, Box box) { drawLimitHistogram(canvas, box, histogram); },
            .name = "Quality, " + histogram.title,
            .caption = countOf(std::ssize(*histogram.sorted), "cell") + "." + (limits.empty() ? " No limit." : limits),
            .numbers = [histogram] { return barsAsCsv(histogram); }};
}

}  // namespace cellproof
