#include "figure/violins.hpp"

#include <algorithm>
#include <cmath>
#include <memory>

#include "base/text.hpp"
#include "figure/axis.hpp"

namespace cellproof {
namespace {

constexpr float longViolinAxis = 56;  // A shorter one names only its end.

int violinsInGroup(const Violins& plot) {
    return std::max<int>(1, plot.levels.names.size());
}

std::string violinTip(const std::string& name, const Violin& violin) {
    const auto text = [&](double value) {
        return violin.quartiles[4] >= 100 ? withCommas(std::llround(value)) : decimal(value, 2);
    };
    return name + ": " + countOf(violin.cells, "cell") + "\nMedian " + text(violin.quartiles[2]) + ", mean " +
           text(violin.mean) + "\nMiddle half " + text(violin.quartiles[1]) + " to " + text(violin.quartiles[3]) +
           "\nRange " + text(violin.quartiles[0]) + " to " + text(violin.quartiles[4]);
}

/// A gene's axis in its strip. Values grow to the right in a column, and upwards in a row.
struct ViolinAxis {
    Axis axis;
    bool level = true;
    float from = 0;
    float to = 0;

    ViolinAxis(const GeneGrid::Strip& strip, const std::vector<Violin>& violins) : level(strip.column) {
        double low = 0, high = -INFINITY;
        for (const Violin& violin : violins) {
            if (violin.cells == 0) continue;
            low = std::min(low, violin.quartiles[0]);
            high = std::max(high, violin.quartiles[4]);
        }
        const float room = level ? strip.box.width() : strip.box.height();
        const float gap = room < longViolinAxis + 16 ? 3 : 16;
        from = level ? strip.box.left + 1 : strip.box.bottom - 1;
        to = level ? strip.box.right - gap : strip.box.top + gap;
        axis = roundAxis(low, high, isLong() ? std::clamp<int>(room / 45, 3, 6) : 2);
        if (isLong() && high > low) {
            std::erase_if(axis.ticks, [&](const Tick& tick) { return tick.value < low || tick.value > high; });
            axis.low = low;
            axis.high = high;
        }
        if (isLong() || low < 0 || high <= 0 || high >= 100) return;
        const double end = std::ceil(high);
        axis = {0, end, {{0, "0"}, {end, decimal(end, 0)}}};
    }

    bool isLong() const { return std::abs(to - from) >= longViolinAxis; }
    float place(double value) const { return axis.place(value, from, to); }
    Spot spot(float along, float across) const { return level ? Spot{along, across} : Spot{across, along}; }
    Box box(float along, float alongEnd, float across, float acrossEnd) const {
        const Spot a = spot(std::min(along, alongEnd), across), b = spot(std::max(along, alongEnd), acrossEnd);
        return {a.x, a.y, b.x, b.y};
    }
};

void drawViolinAxis(Canvas& canvas, const ViolinAxis& scale, Box strip) {
    const Inks& inks = canvas.inks();
    const float first = scale.level ? strip.top : strip.left, last = scale.level ? strip.bottom : strip.right;
    float labelled = -INFINITY;  // Where the last label ends.
    for (const Tick& tick : scale.axis.ticks) {
        const bool end = &tick == &scale.axis.ticks.back(), start = &tick == &scale.axis.ticks.front();
        const float along = scale.place(tick.value);
        if (start || scale.isLong()) canvas.rectangle(scale.box(along - .5f, along + .5f, first, last), inks.rule);
        if (!end && !scale.isLong()) continue;
        if (!scale.isLong()) canvas.rectangle(scale.box(along - .5f, along + .5f, last, last + 3), inks.muted);
        if (scale.level && scale.isLong()) {
            const float half = canvas.textWidth(tick.label, false) / 2;
            if (along - half < labelled + 5 || along + half > strip.right - 8) continue;
            labelled = along + half;
        }
        const Align align = !scale.isLong() ? Align::Right : Align::Centre;
        if (scale.level)
            canvas.text({scale.isLong() ? along : along + 2, last + 11}, tick.label, {inks.text, align});
        else
            canvas.text({last + 5, scale.isLong() ? along : along + 2}, tick.label, {inks.text});
    }
}

void drawViolin(Canvas& canvas, const ViolinAxis& scale, float middle, float half, const Violin& violin,
                Colour colour) {
    const float from = scale.place(violin.quartiles[0]), to = scale.place(violin.quartiles[4]);
    if (violin.density.empty())
        return canvas.rectangle(scale.box(from - .5f, from + .5f, middle - half, middle + half), colour);
    const int last = static_cast<int>(violin.density.size()) - 1;
    const int steps = std::clamp(static_cast<int>(2 * std::abs(to - from)), 1, last);
    std::vector<Spot> one, other;
    for (int step = 0; step <= steps; ++step) {
        const float share = static_cast<float>(step) / steps, along = std::lerp(from, to, share);
        const int below = std::min(static_cast<int>(share * last), last - 1);
        const double density = std::lerp(violin.density[below], violin.density[below + 1], share * last - below);
        const float reach = std::max<float>(.3f, half * density);
        one.push_back(scale.spot(along, middle - reach));
        other.push_back(scale.spot(along, middle + reach));
    }
    canvas.band(one, other, colour);
}

void drawQuartiles(Canvas& canvas, const ViolinAxis& scale, float middle, const Violin& violin) {
    const auto quartileAt = [&](int quarter) { return scale.place(violin.quartiles[quarter]); };
    canvas.rectangle(scale.box(quartileAt(1), quartileAt(3), middle - 1, middle + 1), canvas.inks().text);
    canvas.circle(scale.spot(quartileAt(2), middle), 2.6f, canvas.inks().text);
    canvas.circle(scale.spot(quartileAt(2), middle), 1.5f, canvas.inks().paper);
}

void drawViolinStrip(Canvas& canvas, const Violins& plot, const GeneGrid::Strip& strip) {
    const ViolinAxis scale(strip, plot.spreads[strip.gene]);
    drawViolinAxis(canvas, scale, strip.box);
    const int levels = violinsInGroup(plot);
    const bool split = !plot.levels.names.empty();
    for (int group = strip.firstGroup; group < strip.firstGroup + strip.groups; ++group) {
        const Box cell = strip.cellOf(group);
        const float margin = split ? 1.5f : 0, start = (strip.column ? cell.top : cell.left) + margin;
        const float thickness = ((strip.column ? cell.height() : cell.width()) - 2 * margin) / levels;
        for (int level = 0; level < levels; ++level) {
            const Violin& violin = plot.spreads[strip.gene][group * levels + level];
            if (violin.cells == 0) continue;
            const float edge = start + level * thickness;
            const Box area = scale.box(scale.from, scale.to, edge, edge + thickness);
            const std::string name = plot.grid.genes[strip.gene] + " in " + plot.grid.groups[group] +
                                     (split ? ", " + plot.levels.names[level] : "");
            if (canvas.hotspot({area, violinTip(name, violin)}))
                canvas.rectangle(area, canvas.inks().accent.withAlpha(.1f));
            drawViolin(canvas, scale, edge + thickness / 2, thickness * .46f, violin,
                       split ? plot.levels.colours[level] : plot.grid.colours[group]);
            if (plot.roomy() && !violin.density.empty()) drawQuartiles(canvas, scale, edge + thickness / 2, violin);
        }
    }
}

}  // namespace

Figure violinsFigure(Violins plot) {
    GeneGrid& grid = plot.grid;
    const float levels = violinsInGroup(plot), groups = grid.groups.size();
    const bool few = plot.roomy();
    grid.geneRoom = {!few ? 18.f : grid.italic ? 76.f : 110.f, 520, few ? 90.f : 26.f};
    grid.groupRoom = {std::max(11.f, 3 + 4 * levels), 44 * levels,
                      std::round(std::clamp(420 / groups, std::max(18.f, 3 + 8 * levels), 20 + 16 * levels))};
    // The colours are then those of the levels alone.
    if (!plot.levels.names.empty()) std::ranges::fill(grid.colours, rgb(0x8A94A0));
    grid.axisRoom = {grid.italic ? 18.f : 48.f, 18};
    const auto kept = std::make_shared<const Violins>(std::move(plot));
    Figure figure;
    figure.heightByWidth = [kept](float width) {
        return kept->grid.heightAt(width) + (kept->unit.empty() ? 0 : Canvas::lineHeight / 2) +
               kept->levels.heightAt(width);
    };
    figure.draw = [kept](Canvas& canvas, Box box) {
        kept->levels.draw(canvas, box);
        box.top += kept->levels.heightAt(box.width());
        const std::vector<GeneGrid::Strip> strips = kept->grid.draw(canvas, box);
        float right = box.left;
        for (const GeneGrid::Strip& strip : strips) {
            drawViolinStrip(canvas, *kept, strip);
            right = std::max(right, strip.box.right);
        }
        const float y = box.top + kept->grid.heightAt(box.width()), half = canvas.textWidth(kept->unit, false) / 2;
        const float middle =
            std::max(box.left + half, std::min((strips.front().box.left + right) / 2, box.right - half));
        canvas.text({middle, y}, shortened(kept->unit, box.width(), canvas), {canvas.inks().text, Align::Centre});
    };
    return figure;
}

}  // namespace cellproof
