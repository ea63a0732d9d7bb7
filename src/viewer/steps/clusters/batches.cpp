#include "viewer/steps/clusters/batches.hpp"

#include <algorithm>
#include <cmath>

#include "base/text.hpp"
#include "viewer/app.hpp"
#include "viewer/map/map.hpp"
#include "viewer/widgets/draw.hpp"
#include "viewer/widgets/parts.hpp"
#include "viewer/widgets/widgets.hpp"

namespace cellproof::viewer {
namespace {

void chooseBatchColumn(App& app, const std::string& chosen) {
    ui::Texts names;
    for (const bool likely : {true, false}) {
        for (const Json& column : app.engine.input()["columns"].items()) {
            if (column["batch"].flag() == likely) names.push_back(column["name"].text());
        }
    }
    if (!chosen.empty() && std::ranges::count(names, chosen) == 0) names.push_back(chosen);
    if (names.empty()) {
        return ui::note(
            "These cells are one sample, with no column that could be a batch. To correct, open several "
            "samples together, or add a table of the cells under Data.");
    }
    ui::Texts options{"Decide from the data", "No correction"};
    options.insert(options.end(), names.begin(), names.end());
    const ui::Setting setting{"Batch column", "Such as the sample, donor or plate. It cannot be a key.",
                              !app.engine.busy()};
    const int current = !chosen.empty()                                  ? 2 + placeOf(names, chosen)
                        : app.engine.plan().at("/batches/decide").flag() ? 0
                                                                         : 1;
    const auto place = ui::choice(setting, options, current);
    if (!place) return;
    Record command = setCommand("/batches/column");
    if (*place < 2) app.engine.send(setCommand("/batches/decide").encoded("value", *place == 0 ? "true" : "false"));
    app.engine.send(*place < 2 ? command.null("value") : command.text("value", options[*place]));
}

void showMixingOfBatches(const Json& levels) {
    if (levels.size() == 0) return;
    ui::heading("Mixing of each batch");
    ui::table({{"Batch"}, {"Cells", Align::Right}, {"Before", Align::Right}, {"After", Align::Right}}, levels.size(),
              [&](int row, int column) {
                  if (column == 0) return levels[row]["name"].text();
                  if (column == 1) return withCommas(levels[row]["cells"].integer());
                  return decimal(levels[row][column == 2 ? "before" : "after"].number(), 2);
              });
}

Colouring batchMapColouring(App& app) {
    if (app.view.of<BatchesView>().byCluster) {
        const std::vector<Colouring> all = colourings(app.engine, "");
        if (!all.empty()) return all.front();
    }
    const std::string column = app.engine.summary()["integration"]["by"].texts().back();
    return {"column/" + column, column, Colouring::Kind::Labels, app.engine.query("levels/" + column).json.texts()};
}

void drawBatchMap(App& app, MapView& map, const std::string& title, const std::string& query, double mixing, Box box) {
    const ui::Theme& theme = ui::theme();
    ui::region(query.c_str(), box, {}, [&] {
        const Box heading = ui::reserve(0, 22);
        ui::drawText(heading, title + ": mixing " + decimal(mixing, 2), ui::Font::SmallStrong, theme.text);
        const Box plot{box.left, heading.bottom + 2, box.right, box.bottom};
        const Values positions = app.engine.query(query).values;
        map.setPositions(positions);
        if (!positions) {
            ui::outline(plot, theme.rule, 0);
            ui::drawText(plot, "Drawing this map…", ui::Font::Body, theme.muted, Align::Centre);
            return;
        }
        const Colouring colouring = batchMapColouring(app);
        map.setColouring(colouring, colouring.categories.empty() ? nullptr : app.engine.query(colouring.query).values);
        map.camera = app.view.of<BatchesView>().camera;
        map.caption = title;
        map.draw(plot);
        app.view.of<BatchesView>().camera = map.camera;
    });
}

}  // namespace

void batchesPanel(App& app) {
    const Json summary = app.engine.summary(), batches = summary["batches"];
    const std::string column = app.engine.plan().at("/batches/column").text();
    ui::hint(
        "Cells of one type can fall apart by sample or plate. Harmony brings them together for clusters and maps.");
    chooseBatchColumn(app, column);
    showFindings(app, "batches");
    for (const Json& finding : summary["findings"].items()) {
        if (finding["step"].text() == "batch_warnings")
            ui::note(finding["title"].text() + ". " + finding["text"].text(), ui::Tone::Warning);
    }
    if (batches["offer"].exists()) {
        if (!ui::primaryButton("Correct with Harmony", !app.engine.busy())) return;
        app.engine.send(setCommand("/batches/column").text("value", batches["offer"].text()));
        app.engine.send(Command("run"));
    } else if (!column.empty() || summary["integration"]["corrects"].flag()) {
        if (!batches["notes"].exists() && !app.engine.running()) ui::note("Run the study to correct and compare.");
        showNotes(batches["notes"], ui::Tone::Warning);
        planSetting(app, "/batches/diversity");
        showMixingOfBatches(batches["levels"]);
    } else if (summary["key_from_sample"].flag()) {
        ui::note(
            "The key comes from the samples, so they cannot be the batch: correcting would let the answer shape "
            "the clusters.");
    } else if (app.engine.complete() && !summary["integration"].exists() && app.engine.input()["columns"].size() > 0) {
        ui::note("No sample or other likely batch was found to keep to clusters of its own.");
    }
}

void batchesCentre(App& app) {
    const Json summary = app.engine.summary(), mixing = summary["batches"]["mixing"];
    if (!mixing.exists() || !summary["umap"].exists()) return mapPanel(app);

    BatchesView& view = app.view.of<BatchesView>();
    const Box area = ui::nextBox(0, ImGui::GetContentRegionAvail().y);
    ui::drawText(ui::reserve(ui::textWidth("Colour by"), ui::controlHeight), "Colour by", ui::Font::Body,
                 ui::theme().muted);
    ui::sameLine();
    if (const auto place = ui::dropdown("Colour by", {"Batch", "Clusters after correction"}, view.byCluster, 240))
        view.byCluster = *place == 1;
    ui::moveTo({area.right - ui::buttonWidth("Fit"), area.top});
    if (ui::button("Fit")) view.camera = {};
    const Box caption = ui::reserve(0, 18);
    ui::drawText(caption,
                 countOf(summary["cells"].integer(), summary["simulated"].flag() ? "simulated cell" : "cell") +
                     " on two separate UMAPs: compare who neighbours whom, not positions",
                 ui::Font::Small, ui::theme().muted);

    const float top = caption.bottom + 6, middle = std::floor(area.centre().x);
    drawBatchMap(app, view.before, "Before correction", "map/uncorrected", mixing["before"].number(),
                 {area.left, top, middle - 6, area.bottom});
    drawBatchMap(app, view.after, "After correction", "map/umap", mixing["after"].number(),
                 {middle + 6, top, area.right, area.bottom});
}

}  // namespace cellproof::viewer
