#include "figure/pathway_bars.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "figure/axis.hpp"
#include "figure/volcano.hpp"

namespace cellproof {
namespace {

constexpr float pathwayRowHeight = 21;
constexpr float belowPathways = 3 * Canvas::lineHeight + 6;

void drawPathwayBars(Canvas& canvas, Box box, const PathwayBars& bars) {
    const Inks& inks = canvas.inks();
    double longest = 2;
    float nameWidth = 0;
    for (const PathwayBars::Row& row : bars.rows) {
        longest = std::max(longest, minusLogP(row.adjustedP));
        nameWidth = std::max(nameWidth, canvas.textWidth(row.name, false));
    }
    nameWidth = std::min(nameWidth, box.width() * .66f);
    const Box plot{box.left + nameWidth + 8, box.top, box.right - 14, box.bottom - belowPathways};
    const Axis axis = roundAxis(0, longest, plot.width() < 200 ? 2 : 4);
    const auto upright = [&](double value, Colour colour) {
        const float x = std::round(axis.place(value, plot.left, plot.right));
        canvas.line(std::array{Spot{x, plot.top}, Spot{x, plot.bottom}}, colour, 1);
        return x;
    };
    for (const Tick& tick : axis.ticks)
        canvas.text({upright(tick.value, inks.rule), plot.bottom + 11}, tick.label, {inks.muted, Align::Centre});
    for (int place = 0; place < std::ssize(bars.rows); ++place) {
        const PathwayBars::Row& row = bars.rows[place];
        const float top = plot.top + place * pathwayRowHeight;
        const bool pointed = canvas.hotspot(
            {{box.left, top, box.right, top + pathwayRowHeight}, row.name + "\n" + row.genes, row.name, place});
        canvas.text({plot.left - 8, top + pathwayRowHeight / 2}, shortened(row.name, nameWidth + 1, canvas),
                    {pointed ? inks.accent : inks.text, Align::Right});
        canvas.rectangle({plot.left, top + 4, axis.place(minusLogP(row.adjustedP), plot.left, plot.right),
                          top + pathwayRowHeight - 4},
                         sideColour(row.up).withAlpha(row.adjustedP < .05 ? 1 : .35f));
    }
    upright(minusLogP(.05), inks.muted);
    canvas.text({box.right, plot.bottom + 29}, "−log10 adjusted p (line: 0.05)", {inks.muted, Align::Right});
    if (!bars.second.empty()) drawSides(canvas, box, bars.first, bars.second);
}

}  // namespace

Figure pathwayBarsFigure(PathwayBars bars) {
    return {bars.title, bars.rows.size() * pathwayRowHeight + belowPathways,
            [bars = std::move(bars)](Canvas& canvas, Box box) { drawPathwayBars(canvas, box, bars); }};
}

}  // namespace cellproof
