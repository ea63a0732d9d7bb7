#include "figure/knee_plot.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "base/csv.hpp"
#include "base/text.hpp"
#include "figure/axis.hpp"

namespace cellproof {
namespace {

/// From 1 to the power of ten that covers `most`, in logarithms.
Axis decades(double most) {
    Axis axis{.high = std::max(1.0, std::ceil(std::log10(most)))};
    for (int power = 0; power <= std::min(axis.high, 9.0); ++power)
        axis.ticks.push_back({static_cast<double>(power), compactCount(std::lround(std::pow(10, power)), 4)});
    return axis;
}

void drawKnee(Canvas& canvas, Box box, const KneePlot& knee) {
    if (knee.points.empty()) return;
    const Inks& inks = canvas.inks();
    const Box plot{box.left + 40, box.top + 28, box.right - 16, box.bottom - 2 * Canvas::lineHeight - 4};
    const Axis ranks = decades(knee.points.back().rank);
    const Axis totals = decades(knee.points.front().total);
    const auto across = [&](double power, Colour colour) {
        const float y = std::round(totals.place(power, plot.bottom, plot.top));
        canvas.line(std::array{Spot{plot.left, y}, Spot{plot.right, y}}, colour, 1);
        return y;
    };
    for (const Tick& tick : totals.ticks)
        canvas.text({plot.left - 6, across(tick.value, inks.rule)}, tick.label, {inks.muted, Align::Right});
    for (const Tick& tick : ranks.ticks) {
        canvas.text({ranks.place(tick.value, plot.left, plot.right), plot.bottom + 12}, tick.label,
                    {inks.muted, Align::Centre});
    }
    canvas.text({box.left, box.top + Canvas::lineHeight / 2}, "Total counts", {inks.muted});
    canvas.text({plot.centre().x, box.bottom - Canvas::lineHeight / 2}, "Barcodes, fullest first",
                {inks.muted, Align::Centre});

    std::vector<Spot> path;
    std::size_t kept = 0;
    for (const auto& [rank, total] : knee.points) {
        path.push_back({ranks.place(std::log10(rank), plot.left, plot.right),
                        totals.place(std::log10(total), plot.bottom, plot.top)});
        kept += total >= knee.threshold;
    }
    canvas.line(path, inks.muted, 1.5);
    canvas.line(std::span(path).first(kept), inks.accent, 3);
    const float y = across(std::log10(std::max(1, knee.threshold)), inks.text);
    canvas.text({plot.left + 6, y + (plot.bottom - y > 24 ? 11 : -11)},
                countOf(knee.cells, "cell") + " with " + withCommas(knee.threshold) + " or more",
                {inks.text, Align::Left, true});
}

std::string kneeAsCsv(const KneePlot& knee) {
    CsvWriter csv;
    csv.titles({"rank", "total_counts"}).endRow();
    for (const auto& [rank, total] : knee.points) csv.number(rank).number(total).endRow();
    return csv.content();
}

}  // namespace

Figure kneeFigure(const KneePlot& plot) {
    return {.title = plot.title,
            .height = 230,
            .draw = [plot](Canvas& canvas, Box box) { drawKnee(canvas, box, plot); },
            .caption = "Barcodes below the line are taken for empty droplets.",
            .numbers = [plot] { return kneeAsCsv(plot); }};
}

}  // namespace cellproof
