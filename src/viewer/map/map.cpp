#include "viewer/map/map.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "viewer/app.hpp"
#include "viewer/map/explore_picker.hpp"
#include "viewer/steps/plots/explore.hpp"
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
                                  : "Check the data, choose a plan, and run the study. Its stages:");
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

void chooseColouring(App& app) {
    const std::vector<Colouring> list = colourings(app.engine, app.view.colouring);
    ui::drawText(ui::reserve(ui::textWidth("Colour by"), ui::controlHeight), "Colour by", Font::Body, theme().muted);
    ui::sameLine();
    const float width = std::clamp(ui::availableWidth() - ui::buttonWidth("Fit") - 8, 60.f, 400.f);
    const auto chosen =
        pickColouring("Colour by", list, app.view.colouring, app.view.of<ExploreView>().colourSearch, width);
    if (chosen) app.view.colouring = *chosen;
}

void colourMap(App& app) {
    const std::optional<Colouring> colouring = colouringFor(app.engine, app.view.colouring);
    const Answer answer = colouring ? app.engine.query(colouring->query) : Answer{};
    // A partition that the summary lists exists, so a null is an answer from before it did.
    const bool outdated = answer.arrived && !answer.values && colouring->kind == Colouring::Kind::Clusters;
    if (answer.arrived && !outdated) app.map.setColouring(*colouring, answer.values);
}

struct MapChoice {
    std::string query;
    std::string title;
    std::string caption;
    double share = 1;  // Below 1 until it has converged.
};

/// The default first.
std::vector<MapChoice> mapChoices(const Engine& engine) {
    std::vector<MapChoice> maps;
    for (const Json& map : engine.summary()["maps"].items()) {
        maps.push_back({map["query"].text(), map["title"].text(), map["caption"].text(), map["share"].number()});
    }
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
    for (const MapChoice& map : maps) {
        queries.push_back(map.query);
        titles.push_back(map.title);
    }
    float width = 92;
    for (const std::string& title : titles) width = std::clamp(ui::textWidth(title) + 44, width, 170.f);
    if (const auto chosen =
            ui::dropdown("Kind of map", titles, placeOf(queries, app.map.shown), width, maps.size() > 1)) {
        app.view.map = queries[*chosen];
    }
}

std::string captionOf(const App& app, const MapChoice& map) {
    const bool simulated = app.engine.input()["simulated"].flag();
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

    chooseMap(app, maps);
    ui::sameLine();
    chooseColouring(app);
    const Box below = ui::nextBox(0, 0);
    ui::moveTo({area.right - ui::buttonWidth("Fit"), area.top});
    if (ui::button("Fit")) app.map.camera = {};
    ui::moveTo({below.left, below.top});

    const Box caption = ui::reserve(0, 18);
    const std::string& what = app.map.caption = captionOf(app, *map);
    const std::string_view how = app.map.onLasso ? "Drag to select, scroll to zoom" : "Drag to move, scroll to zoom";
    ui::drawText(caption, what, Font::Small, theme().muted);
    if (ui::textWidth(what, Font::Small) + ui::textWidth(how, Font::Small) + 16 < caption.width()) {
        ui::drawText(caption, how, Font::Small, theme().muted, Align::Right);
    }
    return Box{area.left, caption.bottom + 6, area.right, area.bottom};
}

void mapPanel(App& app) {
    const std::optional<Box> box = mapControls(app);
    if (!box) return;
    colourMap(app);
    app.map.draw(*box);
}

}  // namespace cellproof::viewer
