#include "viewer/map/map.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "viewer/app.hpp"
#include "viewer/map/explore_picker.hpp"
#include "viewer/map/gene_field.hpp"
#include "viewer/map/select.hpp"
#include "viewer/widgets/draw.hpp"
#include "viewer/widgets/parts.hpp"
#include "viewer/widgets/widgets.hpp"

namespace cellproof::viewer {
namespace {

using ui::Font;
using ui::theme;

/// Stands in for the map until there is one.
void showStages(const Engine& engine, Box area) {
    const auto& stages = engine.state().stages;
    const Box column = area.inset(std::max(0.f, area.width() / 2 - 290), 0);
    const int rows = (stages.size() + 1) / 2;
    const float top = std::max(area.top, area.centre().y - 70 - 13 * rows);
    ui::region("stages", {column.left, top, column.right, area.bottom}, {}, [&] {
        ui::title("The map appears here");
        ui::hint(engine.running() ? "It is drawn as soon as the cells have coordinates."
                                  : "Run the study to see it. Its stages:");
        const Box list = ui::reserve(0, 26 * rows);
        for (int place = 0; place < std::ssize(stages); ++place) {
            const auto& stage = stages[place];
            const float left = place < rows ? list.left : list.centre().x - 20, y = list.top + place % rows * 26;
            const Box row{left, y, place < rows ? list.centre().x - 24 : list.right, y + 26};
            const Spot mark{row.left + 8, row.centre().y};
            if (stage.done)
                ui::drawTick(mark, theme().good);
            else
                ui::drawDot(mark, 3, theme().border);
            ui::drawText({row.left + 26, row.top, row.right, row.bottom}, stage.title, Font::Body, theme().text);
        }
    });
}

struct MapTools {
    std::string search;
    GeneField gene;
};

void colourMap(App& app) {
    const std::optional<Colouring> colouring = colouringFor(app.engine, app.view.colouring);
    const Answer answer = colouring ? app.engine.query(colouring->query) : Answer{};
    // A partition that the summary lists exists, so a null is an answer from before it did.
    const bool outdated = answer.arrived && !answer.values && colouring->kind == Colouring::Kind::Clusters;
    if (answer.arrived && !outdated) app.map.setColouring(*colouring, answer.values);
}

using MapChoice = model::Map;

/// The default first.
std::vector<MapChoice> mapChoices(const Engine& engine) {
    std::vector<MapChoice> maps = engine.state().summary.maps;
    maps.push_back({"map/pca", "PCA", "on principal components 1 (across) and 2 (up)"});
    return maps;
}

/// Shows the chosen map. Until that arrives, the one on screen stays. Returns null if there is none.
const MapChoice* showBestMap(App& app, const std::vector<MapChoice>& maps) {
    for (const std::string& query : {app.view.map, maps.front().query, app.map.shown, maps.back().query}) {
        const auto map = std::ranges::find(maps, query, &MapChoice::query);
        const Values positions = map == maps.end() ? nullptr : app.engine.query(query).values;
        if (!positions) continue;
        if (query != app.map.shown) app.map.camera = {};
        app.map.shown = query;
        app.map.setPositions(positions);
        return &*map;
    }
    app.map.setPositions(nullptr);
    return nullptr;
}

void chooseMap(App& app, const std::vector<MapChoice>& maps) {
    ui::Texts queries, titles;
    float width = 80;
    for (const MapChoice& map : maps) {
        queries.push_back(map.query);
        titles.push_back(map.title);
        if (map.query == app.map.shown) width = std::clamp(ui::textWidth(map.title) + 40, width, 130.f);
    }
    if (const auto chosen =
            ui::dropdown("Kind of map", titles, placeOf(queries, app.map.shown), width, maps.size() > 1))
        app.view.map = queries[*chosen];
}

/// One row: the kind of map, its colours, a gene and the tools. Lists and notes that come and go stand below it.
void drawMapTools(App& app, const std::vector<MapChoice>& maps) {
    MapTools& tools = app.view.of<MapTools>();
    const Box row = ui::nextBox(0, ui::controlHeight);
    const bool narrow = row.width() < 480, selects = canSelect(app.engine);
    const float buttons = (narrow ? 0 : ui::buttonWidth("Fit") + 8) + (selects ? ui::buttonWidth("Select") + 8 : 0);
    chooseMap(app, maps);
    ui::sameLine();
    const float room = ui::availableWidth() - buttons, listWidth = std::min(room * .6f, 300.f);
    const float geneLeft = ui::nextBox(0, 0).left + listWidth + 8;
    const std::vector<Colouring> list = colourings(app.engine, app.view.colouring);
    if (const auto chosen = pickColouring("Colour by", list, app.view.colouring, tools.search, listWidth))
        app.view.colouring = *chosen == "partition/" + currentPartition(app.engine) ? "" : *chosen;
    const Box below = ui::nextBox(0, 0);
    ui::region("gene", {geneLeft, row.top, geneLeft + std::min(room - listWidth - 8, 200.f), row.bottom}, {}, [&] {
        if (const auto gene = tools.gene.draw(app.engine, "Gene on the map", "Gene")) app.view.colouring = *gene;
    });
    ui::moveTo({row.right - buttons + 8, row.top});
    if (selects) {
        if (ui::button("Select", !app.view.selecting)) app.view.selecting = true;
        ui::sameLine();
    }
    if (!narrow && ui::button("Fit")) app.map.camera = {};
    ui::moveTo({below.left, below.top});
    tools.gene.explain(app.engine);
}

std::string captionOf(const App& app, const MapChoice& map) {
    const bool simulated = app.engine.state().input && app.engine.state().input->simulated;
    const std::string cells = countOf(app.map.cells(), simulated ? "simulated cell" : "cell");
    if (map.share >= 1) return cells + " " + map.caption;
    return cells + ". The " + map.title + " is " + percent(map.share) + " done" +
           (app.engine.running() ? "" : ": run the study to finish it");
}

}  // namespace

std::optional<Box> mapControls(App& app) {
    const Box area = ui::nextBox(0, ImGui::GetContentRegionAvail().y);
    const std::vector<MapChoice> maps = mapChoices(app.engine);
    const MapChoice* map = showBestMap(app, maps);
    if (map == nullptr) {
        PointCloud::prepare();
        showStages(app.engine, area);
        return {};
    }

    app.map.forming = map->share < 1 && app.engine.running();
    drawMapTools(app, maps);
    const Box caption = ui::reserve(0, 18);
    const std::string what = captionOf(app, *map);
    const std::string_view how = app.map.onLasso ? "Drag to select, scroll to zoom" : "Drag to move, scroll to zoom";
    ui::drawText(caption, what, Font::Small, theme().muted);
    if (ui::textWidth(what, Font::Small) + ui::textWidth(how, Font::Small) + 16 < caption.width()) {
        ui::drawText(caption, how, Font::Small, theme().muted, Align::Right);
    }
    return Box{area.left, caption.bottom + 6, area.right, area.bottom};
}

Values shownPositions(App& app) {
    const std::vector<MapChoice> maps = mapChoices(app.engine);
    return showBestMap(app, maps) != nullptr ? app.engine.query(app.map.shown).values : nullptr;
}

void mapPanel(App& app) {
    if (app.view.selecting) lendMapToSelecting(app);
    if (const std::optional<Box> box = mapControls(app)) {
        colourMap(app);
        app.map.draw(*box);
    }
    if (!app.view.selecting) return;
    app.map.marked = nullptr;
    app.map.onLasso = nullptr;
}

}  // namespace cellproof::viewer
