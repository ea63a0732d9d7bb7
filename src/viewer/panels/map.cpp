#include <algorithm>

#include "base/text.hpp"
#include "viewer/panels/panels.hpp"
#include "viewer/panels/parts.hpp"
#include "viewer/ui/draw.hpp"

namespace cellproof::viewer {
namespace {

using ui::Font;
using ui::theme;

/// Stands in for the map until there is one.
void showStages(const Engine& engine, Box area) {
    const std::vector<Json> stages = engine.state()["stages"].items();
    const Box column = area.inset(std::max(0.f, area.width() / 2 - 190), 0);
    const float top = std::max(area.top, area.centre().y - 70 - 15 * stages.size());
    ui::region("stages", {column.left, top, column.right, area.bottom}, {}, [&] {
        ui::title("The map appears here");
        ui::hint(engine.running() ? "It is drawn as soon as the cells have coordinates."
                                  : "Check the data, choose a plan, and run the study. Its stages:");
        for (const Json& stage : stages) {
            const Box row = ui::reserve(0, 22);
            const Spot mark{row.left + 8, row.centre().y};
            if (stage["done"].flag())
                ui::drawTick(mark, theme().good);
            else
                ui::drawDot(mark, 3, theme().border);
            ui::drawText({row.left + 26, row.top, row.right, row.bottom}, stage["title"].text(), Font::Body,
                         theme().text);
        }
    });
}

void chooseColouring(App& app) {
    const std::vector<Colouring> list = colourings(app.engine, app.view.colouring);
    ui::Texts queries, titles;
    for (const Colouring& colouring : list) {
        queries.push_back(colouring.query);
        titles.push_back(colouring.title);
    }
    const int shown = placeOf(queries, app.view.colouring);
    ui::drawText(ui::reserve(ui::textWidth("Colour by"), ui::controlHeight), "Colour by", Font::Body, theme().muted);
    ui::sameLine();
    const float width = std::clamp(ui::availableWidth() - ui::buttonWidth("Fit") - 8, 60.f, 320.f);
    if (const auto chosen = ui::dropdown("Colour by", titles, shown, width)) app.view.colouring = queries[*chosen];
    if (const Answer answer = app.engine.query(queries[shown]); answer.arrived) {
        app.map.setColouring(list[shown], answer.values);
    }
}

}  // namespace

void mapPanel(App& app) {
    const Box area = ui::nextBox(0, ImGui::GetContentRegionAvail().y);
    const Values positions = app.engine.query("map/pca").values;
    app.map.setPositions(positions);
    if (!positions) return showStages(app.engine, area);

    chooseColouring(app);
    ui::moveTo({area.right - ui::buttonWidth("Fit"), area.top});
    if (ui::button("Fit")) app.map.camera = {};

    const Box caption = ui::reserve(0, 18);
    const bool simulated = app.engine.input()["simulated"].flag();
    const std::string what = countOf(positions->size() / 2, simulated ? "simulated cell" : "cell") +
                             " on principal components 1 (across) and 2 (up)";
    const std::string_view how = "Drag to move, scroll to zoom";
    ui::drawText(caption, what, Font::Small, theme().muted);
    if (ui::textWidth(what, Font::Small) + ui::textWidth(how, Font::Small) + 16 < caption.width()) {
        ui::drawText(caption, how, Font::Small, theme().muted, Align::Right);
    }
    app.map.draw({area.left, caption.bottom + 6, area.right, area.bottom});
}

}  // namespace cellproof::viewer
