#include "figure/gene_grid.hpp"

#include <algorithm>
#include <cmath>

#include "figure/middle_cut.hpp"
#include "figure/print_text.hpp"

namespace cellproof {
namespace {

constexpr float gridNameGap = 4;
constexpr float gridSwatch = 7;  // The band of a group's colour, with its gap.
constexpr float gridBlockGap = 12;
constexpr float longestGridName = 340;

template <typename Measure>
float widestGridName(const std::vector<std::string>& names, Measure widthOf) {
    float widest = 0;
    for (const std::string& name : names) widest = std::max(widest, widthOf(name));
    return std::min(widest, longestGridName);
}

}  // namespace

struct GeneGrid::Layout {
    bool genesAcross = true;
    bool fits = true;    // Whether the rows' names are whole.
    bool turned = true;  // The columns' names.
    float side = 0;      // The room for the rows' names,
    float top = 0;       // and for the columns'.
    float width = 0;     // For the names and the columns.
    float rowPitch = 0;
    int rows = 0;
    int columns = 0;
    int columnsInBlock = 1;
    int blocks = 1;
    float blockHeight = 0;
};

Box GeneGrid::Strip::cellOf(int group) const {
    const float step = (column ? box.height() : box.width()) / groups, from = (group - firstGroup) * step;
    return column ? Box{box.left, box.top + from, box.right, box.top + from + step}
                  : Box{box.left + from, box.top, box.left + from + step, box.bottom};
}

// A figure's height is asked for before there is a canvas, so this goes by estimated widths.
GeneGrid::Layout GeneGrid::layoutAt(float width, bool genesAcross) const {
    const auto estimate = [](std::string_view name) { return estimatedTextWidth(name, false); };
    const auto &rowNames = genesAcross ? groups : genes, &columnNames = genesAcross ? genes : groups;
    const Room& column = genesAcross ? geneRoom : groupRoom;
    Layout layout{.genesAcross = genesAcross,
                  .width = width - (genesAcross ? 0 : axisRoom.x),
                  .rowPitch = (genesAcross ? groupRoom : geneRoom).row,
                  .rows = static_cast<int>(rowNames.size()),
                  .columns = static_cast<int>(columnNames.size())};
    const float wanted = widestGridName(rowNames, estimate) + gridNameGap + (genesAcross ? gridSwatch : 0);
    layout.side = std::min(wanted, layout.width - std::min(column.least * layout.columns, layout.width / 4));
    layout.fits = layout.side == wanted;
    const int fitting = std::max(1, static_cast<int>((layout.width - layout.side) / column.least + .01f));
    layout.blocks = std::max(1, (layout.columns + fitting - 1) / fitting);
    layout.columnsInBlock = std::max(1, (layout.columns + layout.blocks - 1) / layout.blocks);
    const float pitch = std::min(column.most, (layout.width - layout.side) / layout.columnsInBlock);
    const float longest = 1.16f * widestGridName(columnNames, estimate);  // The screen's letters are wider.
    layout.turned = longest + 6 > pitch;
    layout.top = std::ceil(layout.turned ? longest : Canvas::lineHeight) + gridNameGap + (genesAcross ? 0 : gridSwatch);
    layout.blockHeight = layout.top + layout.rows * layout.rowPitch + (genesAcross ? axisRoom.y : 0) + gridBlockGap;
    return layout;
}

GeneGrid::Layout GeneGrid::layoutAt(float width) const {
    const Layout across = layoutAt(width, true), down = layoutAt(width, false);
    if (across.fits != down.fits) return across.fits ? across : down;
    if (across.blocks == 1 || down.blocks == 1) return across.blocks == 1 ? across : down;
    return across.blocks * across.blockHeight <= down.blocks * down.blockHeight ? across : down;
}

float GeneGrid::heightAt(float width) const {
    const Layout layout = layoutAt(width);
    return layout.blocks * layout.blockHeight;
}

/// `box` is left of the row, or above the column.
void GeneGrid::drawName(Canvas& canvas, bool ofGene, int place, Box box, bool isRow, bool turned) const {
    const std::string& name = (ofGene ? genes : groups)[place];
    float& edge = isRow ? box.right : box.bottom;
    if (!ofGene) {
        canvas.rectangle(isRow ? Box{edge - gridSwatch + 1, box.top + 1, edge - 2, box.bottom - 1}
                               : Box{box.left + 1, edge - gridSwatch + 1, box.right - 1, edge - 2},
                         colours[place]);
        edge -= gridSwatch;
    }
    edge -= gridNameGap - 1;
    Lettering lettering{.colour = canvas.inks().text, .italic = ofGene && italic};
    const std::string shown = cutInMiddle(name, !isRow && turned ? box.height() : box.width(), canvas);
    if (shown != name) canvas.hotspot({box, name});
    lettering.upright = !isRow && turned;
    lettering.align = isRow ? Align::Right : turned ? Align::Left : Align::Centre;
    canvas.text(
        isRow ? Spot{edge, box.centre().y} : Spot{box.centre().x, turned ? edge : edge - Canvas::lineHeight / 2}, shown,
        lettering);
}

std::vector<GeneGrid::Strip> GeneGrid::draw(Canvas& canvas, Box box) const {
    const Layout layout = layoutAt(box.width());
    const bool across = layout.genesAcross;
    const Room& room = across ? geneRoom : groupRoom;
    const float measured =
        widestGridName(across ? groups : genes, [&](std::string_view name) { return canvas.textWidth(name, false); });
    // Where the letters are wider than estimated, the columns yield a little.
    const float side = std::min(measured + gridNameGap + (across ? gridSwatch : 0),
                                std::max(layout.side, layout.width - .9f * room.least * layout.columnsInBlock));
    const float left = box.left + side, pitch = std::min(room.most, (layout.width - side) / layout.columnsInBlock);

    std::vector<Strip> strips;
    for (int first = 0, block = 0; first < layout.columns; first += layout.columnsInBlock, ++block) {
        const int columns = std::min(layout.columnsInBlock, layout.columns - first);
        const float top = box.top + block * layout.blockHeight + layout.top;
        for (int row = 0; row < layout.rows; ++row) {
            const float y = top + row * layout.rowPitch;
            drawName(canvas, !across, row, {box.left, y, left, y + layout.rowPitch}, true, false);
            if (!across)
                strips.push_back({row, first, columns, {left, y, left + columns * pitch, y + layout.rowPitch}, false});
        }
        for (int column = 0; column < columns; ++column) {
            const float x = left + column * pitch;
            drawName(canvas, across, first + column, {x, top - layout.top, x + pitch, top}, false, layout.turned);
            if (across)
                strips.push_back(
                    {first + column, 0, layout.rows, {x, top, x + pitch, top + layout.rows * layout.rowPitch}});
        }
    }
    return strips;
}

}  // namespace cellproof
