#include <algorithm>
#include <array>
#include <cmath>

#include "base/text.hpp"
#include "figure/middle_cut.hpp"
#include "plots/map.hpp"
#include "viewer/map/legend.hpp"
#include "viewer/map/map.hpp"
#include "viewer/map/stepped.hpp"
#include "viewer/map/tiling.hpp"
#include "viewer/steps/plots/plots.hpp"
#include "viewer/widgets/draw.hpp"
#include "viewer/widgets/exports.hpp"
#include "viewer/widgets/parts.hpp"

namespace cellproof::viewer {
namespace {

constexpr int smallMapsOnPage = 12;
constexpr int smallMapsOnPhone = 4;
constexpr float smallMapGap = 8;
constexpr float smallMapHeading = 24;

struct SmallMap {
    MapView map;
    std::string name;
    std::string remark;
};

struct SmallMaps {
    std::array<SmallMap, smallMapsOnPage> tiles;
    PlotInputs tilesShow;
    KeptWhileSame<Figure> download;
    KeptWhileSame<Shading> shading;  // Of all cells of a split map, for the legend.
    std::optional<int> pinned;
    int page = 0;
};

int smallMapsThatFit() {
    return ImGui::GetIO().DisplaySize.x < 600 ? smallMapsOnPhone : smallMapsOnPage;
}

void drawSmallMap(SmallMap& tile, Box box, Camera& camera) {
    tile.map.camera = camera;
    tile.map.drawSmall({box.left, box.top + smallMapHeading, box.right, box.bottom});
    camera = tile.map.camera;

    const Box line{box.left + 8, box.top + 2, box.right - 8, box.top + smallMapHeading};
    const auto widthOf = [](std::string_view text) { return ui::textWidth(text, ui::Font::SmallStrong); };
    ui::drawText(line, cutInMiddle(tile.name, line.width() - 2, widthOf), ui::Font::SmallStrong, ui::theme().text);
    if (widthOf(tile.name) + ui::textWidth(tile.remark, ui::Font::Small) + 6 < line.width())
        ui::drawText(line, tile.remark, ui::Font::Small, ui::theme().muted, Align::Right);
    if (ui::pointerIn(line)) ui::tooltip(tile.name + ": " + tile.remark);
    ui::outline(box, ui::theme().rule, 0);
}

/// The title with the download button, and the choice of a page. Returns the room below them.
Box drawMapsHeading(App& app, const Figure& download, int count, float bottom) {
    SmallMaps& maps = app.view.of<SmallMaps>();
    offerTitle(app, download.fileName(), download.title);
    ui::screenFigure({.title = download.title, .height = 1, .draw = [](Canvas&, Box) {}, .name = download.name},
                     [&] { return download; });
    Texts pages;
    for (int first = 0; first < count; first += smallMapsThatFit()) {
        pages.push_back("Maps " + withCommas(first + 1) + " to " +
                        withCommas(std::min(count, first + smallMapsThatFit())) + " of " + withCommas(count));
    }
    if (maps.page >= std::ssize(pages)) maps.page = 0;
    if (pages.size() > 1) maps.page = ui::dropdown("Page of maps", pages, maps.page, 220).value_or(maps.page);
    Box area = ui::nextBox(0, 0);
    area.bottom = bottom;
    return area;
}

/// `fill` is called for each map of the page, whenever `inputs` or the page are others.
void drawSmallMaps(App& app, Box area, int count, PlotInputs inputs, const std::function<void(SmallMap&, int)>& fill) {
    SmallMaps& maps = app.view.of<SmallMaps>();
    inputs += {{}, std::to_string(maps.page) + " of " + std::to_string(smallMapsThatFit())};
    const bool changed = inputs != std::exchange(maps.tilesShow, inputs);
    const int tiles = std::min(count, smallMapsThatFit()), first = maps.page * smallMapsThatFit();
    const auto [columns, width, height] = tileMaps(area, tiles, {1, 2, 3, 4}, smallMapHeading, smallMapGap);
    for (int place = 0; place < tiles && first + place < count; ++place) {
        if (changed) fill(maps.tiles[place], first + place);
        const ui::IdScope scope(place);
        const int row = place / columns;
        const float left = area.left + (place % columns) * width, top = area.top + row * height;
        drawSmallMap(maps.tiles[place], {left, top, left + width - smallMapGap, top + height - smallMapGap},
                     app.map.camera);
    }
}

void showGeneMaps(App& app) {
    const float bottom = ui::nextBox(0, ImGui::GetContentRegionAvail().y).bottom;
    const Values positions = shownPositions(app);
    if (!positions) return mapPanel(app);
    const PlottedGenes genes = plottedGenes(app);
    if (explainMissingGenes(genes)) return;
    PlotInputs inputs{{positions}, "genes"};
    inputs += genes.inputs;
    const Figure& download = app.view.of<SmallMaps>().download.get(inputs, [&] {
        std::vector<plots::MapColouring> measures;
        for (std::size_t gene = 0; gene < genes.genes.size(); ++gene)
            measures.push_back(plots::expressionOf(genes.genes[gene].name, genes.inputs.arrays[gene]));
        return plots::mapGridOf({positions, plots::mapKind(app.map.shown)}, "Genes", measures);
    });
    Box area = drawMapsHeading(app, download, genes.genes.size(), bottom);
    area.bottom -= 22;
    ui::drawText({area.left, bottom - 18, area.right, bottom},
                 std::string("Grey is none, and yellow the most. Ranges are in ") + plots::expressionUnit + ".",
                 ui::Font::Small, ui::theme().muted);
    drawSmallMaps(app, area, genes.genes.size(), inputs, [&](SmallMap& tile, int gene) {
        tile.name = genes.genes[gene].name;
        const Shading shading = stepped({"gene/" + tile.name, tile.name}, genes.inputs.arrays[gene]);
        tile.remark = "0 to " + decimal(shading.colouring().ramp->high, 1);
        tile.map.setPositions(positions);
        tile.map.setColouring(shading.colouring(), shading.values());
    });
}

/// The cells of other groups are all but hidden.
void fillSplitMap(SmallMap& tile, const Shading& shading, std::optional<int> highlighted, const plots::Groups& split,
                  int group) {
    Colouring colouring = shading.colouring();
    const int others = colouring.categories.size();
    for (int category = 0; highlighted && category < others; ++category) {
        if (category != highlighted) colouring.palette[category] = faintCell;
    }
    colouring.kind = Colouring::Kind::Labels;
    colouring.categories.push_back("Another " + split.kind);
    colouring.palette.push_back(faintCell.withAlpha(.04f));
    const auto values = std::make_shared<std::vector<float>>(*shading.values());
    for (std::size_t cell = 0; cell < values->size(); ++cell) {
        if (split.groupOf[cell] != group) (*values)[cell] = others;
    }
    tile.name = split.names[group];
    tile.remark = countOf(split.sizes[group], "cell");
    tile.map.setColouring(colouring, values);
}

/// In the order and colours of the download.
Colouring colouringOfGroups(const plots::MapColouring& groups) {
    Colouring colouring{"", groups.title, Colouring::Kind::Labels};
    for (const MapKeyEntry& group : groups.groups) {
        colouring.categories.push_back(group.name);
        colouring.palette.push_back(group.colour);
    }
    return colouring;
}

void showSplitMaps(App& app, const std::string& splitBy) {
    const std::optional<Box> whole = mapControls(app);
    if (!whole) return;
    SmallMaps& maps = app.view.of<SmallMaps>();
    const std::optional<Colouring> chosen = colouringFor(app.engine, app.view.colouring);
    const PlottedGroups split = plottedGroups(app, splitBy), types = plottedGroups(app, "");
    if (explainMissingGroups(split) || explainMissingGroups(types) || !chosen) return;
    const Values positions = app.engine.query(app.map.shown).values, values = app.engine.query(chosen->query).values;
    if (!positions || !values) return ui::hint("Colouring the cells…");

    const bool byTypes = chosen->query == "partition/" + currentPartition(app.engine);
    PlotInputs inputs{{positions, values}, chosen->query + std::to_string(chosen->categories.size())};
    inputs += split.inputs;
    inputs += types.inputs;
    const auto coloured = [&] { return byTypes ? plots::colouringOf(*types, false) : mapColouringOf(*chosen, values); };
    const Figure& download = maps.download.get(inputs, [&] {
        return plots::splitMapOf({positions, plots::mapKind(app.map.shown)}, coloured(),
                                 plots::colouringOf(*split, false));
    });
    const Shading& shading = maps.shading.get(inputs, [&] {
        maps.pinned.reset();
        const plots::MapColouring colouring = coloured();
        return stepped(chosen->categorical() ? colouringOfGroups(colouring) : *chosen, colouring.values);
    });

    Box area = drawMapsHeading(app, download, split->count(), whole->bottom);
    const float legendRoom = std::min(legendHeight(shading, area.width()), area.height() / 4);
    std::optional<int> highlighted;
    ui::region("legend", {area.left, area.bottom - legendRoom, area.right, area.bottom}, {},
               [&] { highlighted = drawLegend(shading, maps.pinned); });
    area.bottom -= legendRoom + smallMapGap;
    inputs += {{}, std::to_string(highlighted.value_or(-1))};
    drawSmallMaps(app, area, split->count(), inputs, [&](SmallMap& tile, int group) {
        tile.map.setPositions(positions);
        fillSplitMap(tile, shading, highlighted, *split, group);
    });
}

/// Split maps show one thing at a time.
void chooseSplitColouring(App& app) {
    Texts titles{"Cell types"}, queries{""};
    for (const std::string& gene : listedGenes(app)) {
        titles.push_back(gene);
        queries.push_back("gene/" + gene);
    }
    if (const auto shown = colouringFor(app.engine, app.view.colouring);
        shown && std::ranges::count(queries, app.view.colouring) == 0) {
        titles.push_back(shown->title);
        queries.push_back(app.view.colouring);
    }
    if (const auto chosen = ui::choice({"Each map shows", "The cell types, or a gene of the list."}, titles,
                                       placeOf(queries, app.view.colouring)))
        app.view.colouring = queries[*chosen];
}

}  // namespace

void mapsPanel(App& app) {
    editGeneList(app);
    chooseSplit(app);
    const std::string splitBy = shownColumnQuery(app.engine, app.engine.state().presentation.splitBy);
    if (!splitBy.empty()) chooseSplitColouring(app);
    editAppearance(app, splitBy.empty() ? Texts() : Texts{"", splitBy});
}

void mapsCentre(App& app) {
    const std::string splitBy = shownColumnQuery(app.engine, app.engine.state().presentation.splitBy);
    splitBy.empty() ? showGeneMaps(app) : showSplitMaps(app, splitBy);
}

}  // namespace cellproof::viewer
