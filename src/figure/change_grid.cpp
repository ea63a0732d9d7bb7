#include "figure/change_grid.hpp"

#include <algorithm>
#include <cmath>

#include "base/text.hpp"
#include "figure/volcano.hpp"

namespace cellproof {
namespace {

constexpr float changeRowHeight = 16;
constexpr float changeBlockGap = 6;
constexpr float changeKeyHeight = 46;
constexpr float longestTypeName = 150;
// The strongest changes would leave all others pale.
constexpr double fullestChange = 4;

Colour changeColour(double change, Colour paper) {
    return mix(paper, sideColour(change > 0), std::min(1., std::abs(change) / fullestChange));
}

bool beginsBlock(const ChangeGrid& grid, int gene) {
    return gene == 0 || grid.genes[gene].block != grid.genes[gene - 1].block;
}

float heightOfTypeNames(const ChangeGrid& grid) {
    std::size_t longest = 0;
    for (const std::string& type : grid.types) longest = std::max(longest, type.size());
    return std::min(longestTypeName, longest * 7.f) + 6;
}

void drawChangeKey(Canvas& canvas, Spot corner) {
    constexpr int steps = 24;
    constexpr float stepWidth = 5;
    const Inks& inks = canvas.inks();
    for (int step = 0; step < steps; ++step) {
        const float left = corner.x + step * stepWidth;
        canvas.rectangle({left, corner.y, left + stepWidth + .5f, corner.y + 10},
                         changeColour((2. * step / (steps - 1) - 1) * fullestChange, inks.paper));
    }
    const float right = corner.x + steps * stepWidth, below = corner.y + 20;
    canvas.text({corner.x, below}, "−" + decimal(fullestChange, 0), {inks.muted});
    canvas.text({(corner.x + right) / 2, below}, "0", {inks.muted, Align::Centre});
    canvas.text({right, below}, decimal(fullestChange, 0), {inks.muted, Align::Right});
    canvas.text({right + 8, corner.y + 5}, "log2 fold change", {inks.muted});
}

void drawChangeGrid(Canvas& canvas, Box box, const ChangeGrid& grid) {
    const Inks& inks = canvas.inks();
    float names = 0;
    for (const ChangeGrid::Gene& gene : grid.genes) names = std::max(names, canvas.textWidth(gene.name, false));
    names = std::min(names, box.width() / 4);
    const float left = box.left + names + 8;
    const float width = std::min(34.f, (box.right - left) * .6f / grid.types.size());
    const float right = left + width * grid.types.size();
    float top = box.top + heightOfTypeNames(grid);
    for (int type = 0; type < std::ssize(grid.types); ++type) {
        canvas.text({left + (type + .5f) * width, top}, shortened(grid.types[type], longestTypeName, canvas),
                    {.colour = inks.text, .upright = true});
    }
    for (int place = 0; place < std::ssize(grid.genes); ++place) {
        const ChangeGrid::Gene& gene = grid.genes[place];
        if (beginsBlock(grid, place)) top += changeBlockGap;
        const float bottom = top + changeRowHeight, middle = (top + bottom) / 2;
        if (beginsBlock(grid, place))
            canvas.text({right + 8, middle}, shortened(gene.block, box.right - right - 8, canvas), {inks.muted});
        const bool pointed = canvas.hotspot({{box.left, top, right, bottom}, gene.name, gene.name, place});
        canvas.text({left - 8, middle}, shortened(gene.name, names + 1, canvas),
                    {.colour = pointed ? inks.accent : inks.text, .align = Align::Right, .italic = true});
        for (int type = 0; type < std::ssize(gene.changes); ++type) {
            const Box cell = Box{left + type * width, top, left + (type + 1) * width, bottom}.inset(.5f, .5f);
            const Colour fill = gene.changes[type] ? changeColour(*gene.changes[type], inks.paper) : inks.rule;
            canvas.rectangle(cell, fill);
            if (gene.marked[type] != 0) canvas.circle(cell.centre(), 1.8f, inkOn(fill));
        }
        top = bottom;
    }
    drawChangeKey(canvas, {left, top + 14});
}

}  // namespace

Figure changeGridFigure(ChangeGrid grid) {
    float height = heightOfTypeNames(grid) + changeKeyHeight;
    for (int gene = 0; gene < std::ssize(grid.genes); ++gene)
        height += changeRowHeight + (beginsBlock(grid, gene) ? changeBlockGap : 0);
    return {grid.title, height,
            [grid = std::move(grid)](Canvas& canvas, Box box) { drawChangeGrid(canvas, box, grid); }};
}

}  // namespace cellproof
