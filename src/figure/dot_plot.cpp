#include "figure/dot_plot.hpp"

#include <algorithm>
#include <cmath>

#include "base/text.hpp"
#include "figure/keys.hpp"

namespace cellproof {
namespace {

constexpr float dotKeyWidth = 216;

Colour dotShade(const Inks& inks, float level) {
    const Colour faint = mix(inks.paper, inks.muted, .22f), full = mix(inks.accent, inks.text, .45f);
    return level < .7f ? mix(faint, inks.accent, level / .7f) : mix(inks.accent, full, (level - .7f) / .3f);
}

bool dotKeysSideBySide(float width) {
    return width >= 2 * dotKeyWidth;
}

void drawDotKeys(Canvas& canvas, Box box, float fullRadius) {
    const Inks& inks = canvas.inks();
    canvas.text({box.left, box.top + Canvas::lineHeight / 2}, "Cells with the gene (%)", {inks.text});
    float x = box.left;
    const float y = box.top + Canvas::lineHeight + std::max(fullRadius + 1, Canvas::lineHeight / 2);
    for (const int share : {10, 25, 50, 100}) {
        const std::string label = std::to_string(share);
        const float radius = fullRadius * std::sqrt(share / 100.f);
        canvas.circle({x + radius, y}, radius, inks.muted);
        canvas.text({x + 2 * radius + 4, y}, label, {inks.text});
        x += 2 * radius + canvas.textWidth(label, false) + 15;
    }
    const Spot corner = dotKeysSideBySide(box.width()) ? Spot{box.left + dotKeyWidth - 20, box.top}
                                                       : Spot{box.left, box.top + ColourBar::height + 8};
    ColourBar{"Mean expression (% of gene’s highest)", "0", "100"}.draw(
        canvas, corner, [&](float share) { return dotShade(inks, share); });
}

/// Rows are further apart when there are few.
void fitSquares(GeneGrid& grid) {
    const auto roomFor = [](std::size_t count) {
        return GeneGrid::Room{11.5f, 28, count <= 12 ? 22.f : count <= 24 ? 18.f : 14.f};
    };
    grid.geneRoom = roomFor(grid.genes.size());
    grid.groupRoom = roomFor(grid.groups.size());
}

std::string scaleEnd(float value) {
    return value < 0 ? "−" + decimal(-value, 1) : value == 0 ? "0" : decimal(value, 1);
}

}  // namespace

Figure dotPlotFigure(GeneGrid grid, GeneTable means, GeneTable detected) {
    fitSquares(grid);
    Figure figure;
    figure.heightByWidth = [grid](float width) {
        return grid.heightAt(width) + (dotKeysSideBySide(width) ? 1 : 2) * (ColourBar::height + 5);
    };
    figure.draw = [grid = std::move(grid), means = std::move(means), detected = std::move(detected)](Canvas& canvas,
                                                                                                     Box box) {
        float fullRadius = 0;
        for (const GeneGrid::Strip& strip : grid.draw(canvas, box)) {
            const double highest = std::max(1e-9, std::ranges::max(means[strip.gene]));
            for (int group = strip.firstGroup; group < strip.firstGroup + strip.groups; ++group) {
                const Box cell = strip.cellOf(group);
                const double mean = means[strip.gene][group], share = detected[strip.gene][group];
                fullRadius = std::min(cell.width(), cell.height()) / 2 - .4f;
                if (canvas.hotspot({cell, grid.genes[strip.gene] + " in " + grid.groups[group] + "\nDetected in " +
                                              percent(share) + ", mean " + decimal(mean, 2)}))
                    canvas.rectangle(cell, canvas.inks().rule);
                if (share > 0)
                    canvas.circle(cell.centre(), fullRadius * std::sqrt(share),
                                  dotShade(canvas.inks(), mean / highest));
            }
        }
        drawDotKeys(canvas, {box.left, box.top + grid.heightAt(box.width()), box.right, box.bottom}, fullRadius);
    };
    return figure;
}

Figure tilePlotFigure(GeneGrid grid, GeneTable values, ColourScale scale) {
    fitSquares(grid);
    Figure figure;
    figure.heightByWidth = [grid](float width) { return grid.heightAt(width) + ColourBar::height; };
    figure.draw = [grid = std::move(grid), values = std::move(values), scale = std::move(scale)](Canvas& canvas,
                                                                                                 Box box) {
        for (const GeneGrid::Strip& strip : grid.draw(canvas, box)) {
            for (int group = strip.firstGroup; group < strip.firstGroup + strip.groups; ++group) {
                const Box cell = strip.cellOf(group);
                const double value = values[strip.gene][group];
                const float inset = canvas.hotspot({cell, grid.genes[strip.gene] + " in " + grid.groups[group] + "\n" +
                                                              scale.title + ": " + decimal(value, 2)})
                                        ? 2
                                        : 0;
                // Edges on whole pixels leave no seams.
                canvas.rectangle(
                    Box{std::round(cell.left), std::round(cell.top), std::round(cell.right), std::round(cell.bottom)}
                        .inset(inset, inset),
                    scale.colourAt(scale.shareOf(value)));
            }
        }
        ColourBar{scale.title, scaleEnd(scale.low), scaleEnd(scale.high)}.draw(
            canvas, {box.left, box.top + grid.heightAt(box.width())},
            [&](float share) { return scale.colourAt(share); });
    };
    return figure;
}

}  // namespace cellproof
