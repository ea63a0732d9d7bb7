#include "figure/score_bars.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <memory>

#include "base/csv.hpp"
#include "base/text.hpp"
#include "figure/axis.hpp"

namespace cellproof {
namespace {

constexpr float barRowHeight = 38;
constexpr float barLegendHeight = 26;
constexpr float axisHeight = 22;
constexpr int places = 3;

Colour baselineColour(const Inks& inks) {
    return mix(inks.paper, inks.muted, .6f);
}

void drawBarLegend(Canvas& canvas, Spot spot) {
    const Inks& inks = canvas.inks();
    for (const auto& [name, colour] :
         {std::pair{"Gene expression", inks.accent}, std::pair{"Technical baseline", baselineColour(inks)}}) {
        canvas.rectangle({spot.x, spot.y - 5, spot.x + 10, spot.y + 5}, colour);
        canvas.text({spot.x + 15, spot.y}, name, {inks.muted});
        spot.x += canvas.textWidth(name, false) + 32;
    }
}

void drawScoreBars(Canvas& canvas, Box box, const ScoreBars& scores) {
    const Inks& inks = canvas.inks();
    const Axis axis = roundAxis(0, 1, 5);
    const Box plot{box.left + box.width() * .47f, box.top + barLegendHeight, box.right - 40, box.bottom - axisHeight};
    drawBarLegend(canvas, {box.left, box.top + 10});
    for (const Tick& tick : axis.ticks) {
        const float x = std::round(axis.place(tick.value, plot.left, plot.right));
        canvas.line(std::array{Spot{x, plot.top}, Spot{x, plot.bottom}}, inks.rule, 1);
        canvas.text({x, plot.bottom + 11}, tick.label, {inks.muted, Align::Centre});
    }
    const auto place = [&](double value) { return std::max(plot.left + 1, axis.place(value, plot.left, plot.right)); };
    const auto drawBar = [&](float y, const Estimate& estimate, Colour colour, Lettering lettering) {
        float end = place(estimate.score);
        canvas.rectangle({plot.left, y - 6, end, y + 6}, colour);
        if (estimate.low < estimate.high) {
            const float low = place(estimate.low), high = place(estimate.high);
            canvas.rectangle({low, y - .5f, high, y + .5f}, inks.text);
            for (const float x : {low, high}) canvas.rectangle({x - .5f, y - 4, x + .5f, y + 4}, inks.text);
            end = std::max(end, high);
        }
        canvas.text({end + 5, y}, decimal(estimate.score, places), lettering);
    };
    for (int i = 0; i < scores.bars.size(); ++i) {
        const ScoreBar& bar = scores.bars[i];
        const Box row{box.left, plot.top + i * barRowHeight, box.right, plot.top + (i + 1) * barRowHeight};
        const float y = row.centre().y;
        const bool selected = scores.selected == i;
        if (canvas.hotspot({row, bar.name + "\nClick to show it on the map.", bar.name, i}) || selected) {
            canvas.rectangle(row, inks.accent.withAlpha(selected ? .1f : .06f));
        }
        canvas.text({box.left + 6, y}, shortened(bar.name, plot.left - box.left - 12, canvas), {inks.text});
        drawBar(bar.baseline ? y - 8 : y, bar.estimate, inks.accent, {inks.text, Align::Left, true});
        if (bar.baseline) drawBar(y + 8, *bar.baseline, baselineColour(inks), {inks.muted});
    }
}

std::string scoreBarNumbers(const ScoreBars& scores) {
    CsvWriter csv;
    csv.titles({"clustering", "of", "score", "low", "high"}).endRow();
    for (const ScoreBar& bar : scores.bars) {
        for (const auto& [of, estimate] :
             {std::pair{"expression", std::optional(bar.estimate)}, {"baseline", bar.baseline}}) {
            if (!estimate) continue;
            csv.text(bar.name).text(of).number(estimate->score).number(estimate->low).number(estimate->high).endRow();
        }
    }
    return csv.content();
}

}  // namespace

Figure scoreBarsFigure(ScoreBars scores) {
    const auto shown = std::make_shared<const ScoreBars>(std::move(scores));
    return {.title = shown->title,
            .height = barLegendHeight + shown->bars.size() * barRowHeight + axisHeight,
            .draw = [shown](Canvas& canvas, Box box) { drawScoreBars(canvas, box, *shown); },
            .numbers = [shown] { return scoreBarNumbers(*shown); }};
}

}  // namespace cellproof
