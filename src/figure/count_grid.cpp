#include "figure/count_grid.hpp"

#include <algorithm>
#include <cmath>
#include <memory>
#include <numeric>

#include "base/csv.hpp"
#include "base/text.hpp"
#include "figure/axis.hpp"

namespace cellproof {
namespace {

constexpr float gridRowHeight = 24;
constexpr float gridHeaderHeight = 28;

void drawHeader(Canvas& canvas, Box box, float pitch, const CountGrid& grid) {
    const int labelEvery = std::ceil((canvas.textWidth(grid.clusters.back(), true) + 1) / pitch);
    for (int cluster = 0; cluster < grid.clusters.size(); ++cluster) {
        const float left = box.left + cluster * pitch;
        canvas.rectangle({left, box.bottom - 7, left + pitch - 1, box.bottom - 2},
                         cluster < grid.colours.size() ? grid.colours[cluster] : categoryColour(cluster));
        if (cluster % labelEvery != 0) continue;
        canvas.text({left + pitch / 2, box.top + 10}, grid.clusters[cluster],
                    {canvas.inks().text, Align::Centre, true});
    }
}

void drawRow(Canvas& canvas, Box row, float pitch, const CountGrid& grid, int label) {
    const Inks& inks = canvas.inks();
    const std::vector<int>& counts = grid.counts[label];
    const double total = std::max(1, std::accumulate(counts.begin(), counts.end(), 0));
    const int letters = (pitch - 2) / canvas.textWidth("0", false);
    for (int cluster = 0; cluster < counts.size(); ++cluster) {
        const Box cell{row.left + cluster * pitch, row.top, row.left + (cluster + 1) * pitch - 1, row.bottom - 1};
        const double share = counts[cluster] / total;
        const std::string tip = grid.labels[label] + " in cluster " + grid.clusters[cluster] + "\n" +
                                countOf(counts[cluster], "cell") + ", " + percent(share) + " of this label";
        const Colour shade = mix(inks.paper, inks.accent, .05f + .95f * share);
        const Colour fill = canvas.hotspot({cell, tip}) ? mix(shade, inks.text, .15f) : shade;
        canvas.rectangle(cell, fill);
        if (counts[cluster] == 0 || letters < 3) continue;
        canvas.text(cell.centre(), compactCount(counts[cluster], letters),
                    {share < .05 ? inks.muted : inkOn(fill), Align::Centre});
    }
}

void drawCountGrid(Canvas& canvas, Box box, const CountGrid& grid) {
    if (grid.clusters.empty()) return;
    float labelWidth = canvas.textWidth("Cluster", false);
    for (const std::string& label : grid.labels) labelWidth = std::max(labelWidth, canvas.textWidth(label, false));
    labelWidth = std::min(labelWidth, box.width() * .34f);
    const float left = box.left + labelWidth + 8;
    const float pitch = std::min(64.f, (box.right - left) / grid.clusters.size());
    canvas.text({left - 8, box.top + 10}, "Cluster", {canvas.inks().muted, Align::Right});
    drawHeader(canvas, {left, box.top, box.right, box.top + gridHeaderHeight}, pitch, grid);
    for (int label = 0; label < grid.labels.size(); ++label) {
        const float top = box.top + gridHeaderHeight + label * gridRowHeight;
        canvas.hotspot({{box.left, top, left, top + gridRowHeight}, grid.labels[label]});
        canvas.text({left - 8, top + gridRowHeight / 2}, shortened(grid.labels[label], labelWidth, canvas),
                    {canvas.inks().text, Align::Right});
        drawRow(canvas, {left, top, box.right, top + gridRowHeight}, pitch, grid, label);
    }
}

std::string countGridNumbers(const CountGrid& grid) {
    CsvWriter csv;
    csv.titles({"label", "cluster", "cells"}).endRow();
    for (std::size_t label = 0; label < grid.labels.size(); ++label) {
        for (std::size_t cluster = 0; cluster < grid.clusters.size(); ++cluster)
            csv.text(grid.labels[label]).text(grid.clusters[cluster]).number(grid.counts[label][cluster]).endRow();
    }
    return csv.content();
}

}  // namespace

Figure countGridFigure(CountGrid grid) {
    const auto shown = std::make_shared<const CountGrid>(std::move(grid));
    return {.title = shown->title,
            .height = gridHeaderHeight + shown->labels.size() * gridRowHeight,
            .draw = [shown](Canvas& canvas, Box box) { drawCountGrid(canvas, box, *shown); },
            .numbers = [shown] { return countGridNumbers(*shown); }};
}

}  // namespace cellproof
