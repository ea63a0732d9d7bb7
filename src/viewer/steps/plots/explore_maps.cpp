#include <algorithm>
#include <cmath>

#include "base/text.hpp"
#include "figure/middle_cut.hpp"
#include "viewer/app.hpp"
#include "viewer/map/legend.hpp"
#include "viewer/map/map.hpp"
#include "viewer/map/stepped.hpp"
#include "viewer/map/tiling.hpp"
#include "viewer/steps/plots/explore.hpp"
#include "viewer/widgets/draw.hpp"
#include "viewer/widgets/parts.hpp"
#include "viewer/widgets/widgets.hpp"

namespace cellproof::viewer {
namespace {

constexpr float splitGap = 8;
constexpr float splitHeading = 24;

void fillSplitTile(SplitMaps::Tile& tile, const SplitMaps& maps, int level, const std::string& column) {
    const SplitMaps::Source& source = maps.source;
    Colouring colouring = maps.shading.colouring();
    const int others = colouring.categories.size();
    for (int category = 0; source.highlighted && category < others; ++category) {
        if (category != source.highlighted) colouring.palette[category] = faintCell;
    }
    colouring.kind = Colouring::Kind::Labels;
    colouring.categories.push_back("Another " + column);
    colouring.palette.push_back(faintCell.withAlpha(.12f));

    auto values = std::make_shared<std::vector<float>>(*maps.shading.values());
    for (std::size_t cell = 0; cell < values->size(); ++cell) {
        if ((*source.levelOf)[cell] != level) (*values)[cell] = others;
    }
    tile.cells = std::ranges::count(*source.levelOf, level);
    tile.map.setPositions(source.positions);
    tile.map.setColouring(colouring, values);
}

void drawSplitTile(SplitMaps::Tile& tile, const std::string& name, Box box, Camera& camera) {
    tile.map.camera = camera;
    tile.map.drawSmall({box.left, box.top + splitHeading, box.right, box.bottom});
    camera = tile.map.camera;

    const Box line{box.left + 8, box.top + 2, box.right - 8, box.top + splitHeading};
    const std::string size = withCommas(tile.cells);
    const Box title{line.left, line.top, line.right - ui::textWidth(size, ui::Font::Small) - 6, line.bottom};
    const auto widthOf = [](std::string_view text) { return ui::textWidth(text, ui::Font::SmallStrong); };
    ui::drawText(title, cutInMiddle(name, title.width() - 2, widthOf), ui::Font::SmallStrong, ui::theme().text);
    ui::drawText(line, size, ui::Font::Small, ui::theme().muted, Align::Right);
    if (ui::pointerIn(line)) ui::tooltip(name + ": " + countOf(tile.cells, "cell"));
    ui::outline(box, ui::theme().rule, 0);
}

void chooseSplitPage(SplitMaps& maps, int levels, Box& area) {
    ui::Texts pages;
    for (int first = 0; first < levels; first += SplitMaps::perPage) {
        pages.push_back("Maps " + withCommas(first + 1) + " to " +
                        withCommas(std::min(levels, first + SplitMaps::perPage)) + " of " + withCommas(levels));
    }
    if (maps.page >= std::ssize(pages)) maps.page = 0;
    if (pages.size() < 2) return;
    maps.page = ui::dropdown("Page of maps", pages, maps.page, 220).value_or(maps.page);
    area.top = ui::nextBox(0, 0).top;
}

}  // namespace

void exploreCentre(App& app) {
    const std::string& split = app.view.of<ExploreView>().split.query;
    const std::optional<Colouring> column = colouringFor(app.engine, split);
    if (!column || column->query != split) return mapPanel(app);
    std::optional<Box> area = mapControls(app);
    if (!area) return;

    SplitMaps& maps = app.view.of<ExploreView>().maps;
    const int levels = column->categories.size();
    chooseSplitPage(maps, levels, *area);
    const Colouring colouring = *colouringFor(app.engine, app.view.colouring);
    SplitMaps::Source source{app.engine.query(app.map.shown).values, app.engine.query(colouring.query).values,
                             app.engine.query(split).values, colouring.categories, maps.page * SplitMaps::perPage};
    if (!source.positions || !source.values || !source.levelOf || levels == 0) return ui::hint("Colouring the cells…");
    if (source.positions->size() != 2 * source.levelOf->size() || source.values->size() != source.levelOf->size())
        return;
    if (source.values != maps.source.values || source.categories != maps.source.categories) {
        maps.shading = stepped(colouring, source.values);
        maps.pinned.reset();
    }

    const float legendRoom = std::min(legendHeight(maps.shading, area->width()), area->height() / 4);
    ui::region("legend", {area->left, area->bottom - legendRoom, area->right, area->bottom}, {},
               [&] { source.highlighted = drawLegend(maps.shading, maps.pinned); });
    area->bottom -= legendRoom + splitGap;

    const bool changed = source != maps.source;
    maps.source = std::move(source);
    const int tiles = std::min(levels, SplitMaps::perPage);
    const auto [columns, width, height] = tileMaps(*area, tiles, {1, 2, 3, 4}, splitHeading, splitGap);
    for (int i = 0, level = maps.source.firstLevel; i < tiles && level < levels; ++i, ++level) {
        if (changed) fillSplitTile(maps.tiles[i], maps, level, column->title);
        const ui::IdScope scope(i);
        const float left = area->left + (i % columns) * width, top = area->top + int(i / columns) * height;
        drawSplitTile(maps.tiles[i], column->categories[level],
                      {left, top, left + width - splitGap, top + height - splitGap}, app.map.camera);
    }
}

}  // namespace cellproof::viewer
