#include "figure/composition_bars.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "base/text.hpp"
#include "figure/middle_cut.hpp"
#include "figure/print_text.hpp"

namespace cellproof {
namespace {

constexpr float stackHeader = 18;
constexpr float stackAxis = 48;

int cellsInBar(const Composition::Bar& bar) {
    return std::accumulate(bar.cells.begin(), bar.cells.end(), 0);
}

/// Names that would leave the bars too little room stand above them.
struct StackLayout {
    float nameHeight = 0;
    float barHeight = 0;

    StackLayout(const Composition& plot, float width) {
        const auto tooLong = [&](const Composition::Bar& bar) {
            return estimatedTextWidth(bar.name, false) > .42f * width;
        };
        nameHeight = std::ranges::any_of(plot.bars, tooLong) ? 14 : 0;
        barHeight = nameHeight > 0 ? 14 : plot.bars.size() <= 8 ? 30 : 20;
    }
    float pitch() const { return nameHeight + barHeight; }
};

void drawStack(Canvas& canvas, Box box, const Composition& plot, const Composition::Bar& bar) {
    const int total = cellsInBar(bar);
    int before = 0;
    for (std::size_t part = 0; part < bar.cells.size(); ++part) {
        const int cells = bar.cells[part];
        if (cells == 0) continue;
        const auto edge = [&](int counted) { return box.left + box.width() * counted / total; };
        const Box piece{edge(before), box.top, edge(before + cells), box.bottom};
        before += cells;
        const bool pointed =
            canvas.hotspot({piece, plot.parts.names[part] + " in " + bar.name + "\n" + withCommas(cells) + " of " +
                                       countOf(total, "cell") + ", " + decimal(100. * cells / total, 1) + "%"});
        canvas.rectangle(piece.inset(0, pointed ? 0 : 2), plot.parts.colours[part]);
    }
}

void drawComposition(Canvas& canvas, Box box, const Composition& plot) {
    const Inks& inks = canvas.inks();
    const StackLayout layout(plot, box.width());
    const bool above = layout.nameHeight > 0;
    float nameWidth = 0, totalWidth = canvas.textWidth("Cells", false);
    for (const Composition::Bar& bar : plot.bars) {
        nameWidth = std::max(nameWidth, canvas.textWidth(bar.name, false));
        totalWidth = std::max(totalWidth, canvas.textWidth(withCommas(cellsInBar(bar)), false));
    }
    const float left = box.left + (above ? 4 : nameWidth + 8), right = box.right - totalWidth - 10;
    canvas.text({box.right, box.top + stackHeader / 2}, "Cells", {inks.muted, Align::Right});
    float y = box.top + stackHeader;
    for (const Composition::Bar& bar : plot.bars) {
        const Box stack{left, y + layout.nameHeight, right, y + layout.pitch()};
        if (above)
            canvas.text({left, y + 8}, cutInMiddle(bar.name, box.right - left, canvas), {inks.text});
        else
            canvas.text({left - 8, stack.centre().y}, bar.name, {inks.text, Align::Right});
        drawStack(canvas, stack, plot, bar);
        canvas.text({box.right, stack.centre().y}, withCommas(cellsInBar(bar)), {inks.muted, Align::Right});
        y += layout.pitch();
    }
    canvas.rectangle({left, y + 2, right, y + 3}, inks.muted);
    for (int share = 0; share <= 100; share += right - left < 160 ? 50 : 25) {
        const float x = std::lerp(left, right - 1, share / 100.f);
        canvas.rectangle({x, y + 2, x + 1, y + 6}, inks.muted);
        canvas.text({x, y + 15}, std::to_string(share), {inks.text, Align::Centre});
    }
    canvas.text({(left + right) / 2, y + 32}, "Share of cells (%)", {inks.text, Align::Centre});
    plot.parts.draw(canvas, {box.left, y + stackAxis, box.right, box.bottom});
}

}  // namespace

Figure compositionFigure(Composition plot) {
    Figure figure;
    figure.heightByWidth = [plot](float width) {
        return stackHeader + plot.bars.size() * StackLayout(plot, width).pitch() + stackAxis +
               plot.parts.heightAt(width);
    };
    figure.draw = [plot = std::move(plot)](Canvas& canvas, Box box) { drawComposition(canvas, box, plot); };
    return figure;
}

}  // namespace cellproof
