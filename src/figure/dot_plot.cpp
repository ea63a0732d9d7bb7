#include "figure/dot_plot.hpp"

#include <algorithm>
#include <cmath>

#include "base/text.hpp"
#include "figure/matched_colours.hpp"

namespace cellproof {
namespace {

constexpr float rowHeight = 18;
constexpr float headerHeight = 28;
constexpr float legendHeight = 52;

float radiusOf(double share, float pitch) {
    return std::sqrt(share) * (std::min(pitch, rowHeight) / 2 - .5f);
}

Colour dotShade(const Inks& inks, double level) {
    return mix(mix(inks.paper, inks.muted, .25f), inks.accent, level);
}

void drawLegend(Canvas& canvas, Spot corner, float pitch) {
    const Inks& inks = canvas.inks();
    canvas.text({corner.x, corner.y + 10}, "Cells with the gene", {inks.muted});
    canvas.text({corner.x, corner.y + 30}, "Mean, of its highest", {inks.muted});
    float x = corner.x + canvas.textWidth("Mean, of its highest", false) + 20;
    for (const double share : {.1, .5, 1.}) {
        canvas.circle({x, corner.y + 10}, radiusOf(share, pitch), inks.muted);
        canvas.circle({x, corner.y + 30}, 6, dotShade(inks, share));
        for (const float y : {10.f, 30.f}) canvas.text({x + 14, corner.y + y}, percent(share), {inks.muted});
        x += 60;
    }
}

void drawDots(Canvas& canvas, Spot corner, float pitch, const DotPlot::Row& row) {
    const double highest = std::max(1e-9, std::ranges::max(row.means));
    for (int cluster = 0; cluster < row.means.size(); ++cluster) {
        const Box cell{corner.x + cluster * pitch, corner.y, corner.x + (cluster + 1) * pitch, corner.y + rowHeight};
        const std::string tip = row.gene + " in cluster " + std::to_string(cluster) + "\nDetected in " +
                                percent(row.detected[cluster]) + ", mean " + decimal(row.means[cluster], 2);
        if (canvas.hotspot({cell, tip})) canvas.rectangle(cell, canvas.inks().rule);
        canvas.circle(cell.centre(), radiusOf(row.detected[cluster], pitch),
                      dotShade(canvas.inks(), row.means[cluster] / highest));
    }
}

void drawDotPlot(Canvas& canvas, Box box, const DotPlot& plot) {
    if (plot.rows.empty()) return;
    const Inks& inks = canvas.inks();
    const int clusters = plot.rows.front().means.size();
    float labelWidth = canvas.textWidth("Cluster", false);
    for (const DotPlot::Row& row : plot.rows) labelWidth = std::max(labelWidth, canvas.textWidth(row.gene, true));
    labelWidth = std::min(labelWidth, box.width() * .25f);
    const float left = box.left + labelWidth + 8;
    const float pitch = std::min(40.f, (box.right - left) / clusters);
    drawLegend(canvas, {box.left, box.top}, pitch);

    const float top = box.top + legendHeight;
    const int labelEvery = std::ceil((canvas.textWidth(std::to_string(clusters - 1), true) + 3) / pitch);
    canvas.text({left - 8, top + 10}, "Cluster", {inks.muted, Align::Right});
    for (int cluster = 0; cluster < clusters; ++cluster) {
        const float x = left + cluster * pitch;
        canvas.rectangle({x, top + 21, x + pitch - 1, top + 26}, categoryColour(categoryOf(cluster, plot.colours)));
        if (cluster % labelEvery != 0) continue;
        canvas.text({x + pitch / 2, top + 10}, std::to_string(cluster), {inks.text, Align::Centre, true});
    }
    for (int i = 0; i < plot.rows.size(); ++i) {
        const std::string& gene = plot.rows[i].gene;
        const float y = top + headerHeight + i * rowHeight;
        const bool pointed =
            canvas.hotspot({{box.left, y, left, y + rowHeight}, "Click to colour the map by " + gene + ".", gene, i});
        const bool marked = pointed || i == plot.selected;
        canvas.text({left - 8, y + rowHeight / 2}, shortened(gene, labelWidth, canvas, marked),
                    {marked ? inks.accent : inks.text, Align::Right, marked});
        drawDots(canvas, {left, y}, pitch, plot.rows[i]);
    }
}

}  // namespace

Figure dotPlotFigure(DotPlot plot) {
    return {plot.title, legendHeight + headerHeight + plot.rows.size() * rowHeight,
            [plot = std::move(plot)](Canvas& canvas, Box box) { drawDotPlot(canvas, box, plot); }};
}

}  // namespace cellproof
