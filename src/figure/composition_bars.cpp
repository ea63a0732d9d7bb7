#include "figure/composition_bars.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "base/text.hpp"
#include "figure/middle_cut.hpp"

namespace cellproof {
namespace {

constexpr float stackPitch = 24;
constexpr float stackHeader = 22;
constexpr int stackLegendColumns = 3;

int cellsInBar(const Composition::Bar& bar) {
    return std::accumulate(bar.cells.begin(), bar.cells.end(), 0);
}

void drawStack(Canvas& canvas, Box box, const Composition& plot, const Composition::Bar& bar) {
    const double total = cellsInBar(bar);
    int before = 0;
    for (std::size_t i = 0; i < plot.parts.size(); ++i) {
        const int cells = bar.cells[i];
        if (cells == 0) continue;
        const auto edge = [&](int counted) { return std::round(box.left + box.width() * float(counted / total)); };
        const Box piece{edge(before), box.top, edge(before + cells), box.bottom};
        before += cells;
        const bool pointed = canvas.hotspot({piece, plot.parts[i].name + " in " + bar.name + "\n" + withCommas(cells) +
                                                        " of " + countOf(cellsInBar(bar), "cell") + ", " +
                                                        decimal(100 * cells / total, 1) + "%"});
        canvas.rectangle(piece.inset(0, pointed ? 0 : 3), plot.parts[i].colour);
    }
}

/// Those that have cells.
std::vector<Composition::Part> partsInUse(const Composition& plot) {
    std::vector<Composition::Part> parts;
    for (std::size_t i = 0; i < plot.parts.size(); ++i) {
        if (std::ranges::any_of(plot.bars, [&](const auto& bar) { return bar.cells[i] > 0; }))
            parts.push_back(plot.parts[i]);
    }
    return parts;
}

void drawStackLegend(Canvas& canvas, Box box, const std::vector<Composition::Part>& parts) {
    const float width = box.width() / stackLegendColumns;
    for (int i = 0; i < std::ssize(parts); ++i) {
        const float x = box.left + i % stackLegendColumns * width,
                    y = box.top + int(i / stackLegendColumns) * Canvas::lineHeight;
        const Box entry{x, y, x + width, y + Canvas::lineHeight};
        const std::string name = shortened(parts[i].name, width - 20, canvas);
        if (name != parts[i].name) canvas.hotspot({entry, parts[i].name});
        canvas.circle({x + 5, entry.centre().y}, 5, parts[i].colour);
        canvas.text({x + 15, entry.centre().y}, name, {canvas.inks().text});
    }
}

void drawComposition(Canvas& canvas, Box box, const Composition& plot) {
    const Inks& inks = canvas.inks();
    float nameWidth = 0, totalWidth = canvas.textWidth("Cells", false);
    for (const Composition::Bar& bar : plot.bars) {
        nameWidth = std::max(nameWidth, canvas.textWidth(bar.name, false));
        totalWidth = std::max(totalWidth, canvas.textWidth(withCommas(cellsInBar(bar)), false));
    }
    nameWidth = std::min(nameWidth, box.width() * .32f);
    const float left = box.left + nameWidth + 8, right = box.right - totalWidth - 10;
    const float header = box.top + Canvas::lineHeight / 2;
    canvas.text({left, header}, "0", {inks.muted});
    canvas.text({(left + right) / 2, header}, "50%", {inks.muted, Align::Centre});
    canvas.text({right, header}, "100%", {inks.muted, Align::Right});
    canvas.text({box.right, header}, "Cells", {inks.muted, Align::Right});
    float y = box.top + stackHeader;
    for (const Composition::Bar& bar : plot.bars) {
        const std::string name = cutInMiddle(bar.name, nameWidth, canvas);
        if (name != bar.name) canvas.hotspot({{box.left, y, left, y + stackPitch}, bar.name});
        canvas.text({left - 8, y + stackPitch / 2}, name, {inks.text, Align::Right});
        drawStack(canvas, {left, y, right, y + stackPitch}, plot, bar);
        canvas.text({box.right, y + stackPitch / 2}, withCommas(cellsInBar(bar)), {inks.muted, Align::Right});
        y += stackPitch;
    }
    drawStackLegend(canvas, {box.left, y + 8, box.right, box.bottom}, partsInUse(plot));
}

}  // namespace

Figure compositionFigure(Composition plot) {
    const std::size_t legendRows = (partsInUse(plot).size() + stackLegendColumns - 1) / stackLegendColumns;
    return {plot.title, stackHeader + plot.bars.size() * stackPitch + 8 + legendRows * Canvas::lineHeight,
            [plot = std::move(plot)](Canvas& canvas, Box box) { drawComposition(canvas, box, plot); }};
}

}  // namespace cellproof
