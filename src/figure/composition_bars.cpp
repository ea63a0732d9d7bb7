#include "figure/composition_bars.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "base/text.hpp"

namespace cellproof {
namespace {

constexpr float stackPitch = 24;
constexpr float stackHeader = 22;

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
        const std::string name = shortened(bar.name, nameWidth, canvas);
        if (name != bar.name) canvas.hotspot({{box.left, y, left, y + stackPitch}, bar.name});
        canvas.text({left - 8, y + stackPitch / 2}, name, {inks.text, Align::Right});
        drawStack(canvas, {left, y, right, y + stackPitch}, plot, bar);
        canvas.text({box.right, y + stackPitch / 2}, withCommas(cellsInBar(bar)), {inks.muted, Align::Right});
        y += stackPitch;
    }
}

}  // namespace

Figure compositionFigure(Composition plot) {
    return {plot.title, stackHeader + plot.bars.size() * stackPitch,
            [plot = std::move(plot)](Canvas& canvas, Box box) { drawComposition(canvas, box, plot); }};
}

}  // namespace cellproof
