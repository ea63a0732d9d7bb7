#include <algorithm>
#include <cmath>
#include <utility>

#include "base/text.hpp"
#include "viewer/steps/clusters/clusters.hpp"
#include "viewer/widgets/draw.hpp"
#include "viewer/widgets/parts.hpp"

namespace cellproof::viewer {
namespace {

struct PlannedBatches {
    static constexpr auto place = "/batches";
    std::optional<std::string> column;
    bool decide = true;
};

struct IntegrationView {
    MapView before, after;
    Camera camera;
    bool byCluster = false;
    std::string batch;      // The column that `colouring` was last set to.
    std::string colouring;  // Of the one map of cells that are not integrated.
    Values clusterOf, batchOf;
    std::vector<std::vector<int>> cells;  // By cluster, then by batch.
};

/// The likely ones first.
Texts possibleBatches(const Engine& engine) {
    Texts names;
    for (const bool likely : {true, false}) {
        for (const model::Input::Column& column : engine.state().input->columns) {
            if (column.batch == likely) names.push_back(column.name);
        }
    }
    const std::optional<std::string>& chosen = engine.planned<PlannedBatches>().column;
    if (chosen && std::ranges::count(names, *chosen) == 0) names.push_back(*chosen);
    return names;
}

/// The column whose mixing is shown, or "". One that is sealed, or left out of a shared page, cannot be.
std::string batchShown(const Engine& engine) {
    const model::Summary& summary = engine.state().summary;
    Texts candidates;
    if (summary.batches) candidates.push_back(summary.batches->offer);
    if (summary.integration && !summary.integration->by.empty()) candidates.push_back(summary.integration->by.back());
    for (const model::Input::Column& column : engine.state().input->columns) {
        if (column.batch) candidates.push_back(column.name);
    }
    const auto shown = std::ranges::find_first_of(candidates, summary.annotations, {}, {}, &model::Column::name);
    return shown == candidates.end() ? "" : *shown;
}

void chooseIntegration(App& app) {
    const Texts columns = possibleBatches(app.engine);
    if (columns.empty()) {
        return ui::note(
            "These cells are one sample, so there is nothing to integrate. Open several samples together, or add a "
            "table of the cells' batches under Data.");
    }
    Texts options{"If the samples need it", "Off"};
    for (const std::string& column : columns) options.push_back("On, by " + column);
    const PlannedBatches& planned = app.engine.planned<PlannedBatches>();
    const int current = planned.column ? 2 + placeOf(columns, *planned.column) : planned.decide ? 0 : 1;
    const auto chosen =
        ui::choice({"Integrate", "Harmony joins cells of one type that fall apart by sample."}, options, current);
    if (!chosen) return;
    if (*chosen >= 2) return changeAndRun(app, setCommand("/batches/column").text("value", columns[*chosen - 2]));
    if (planned.decide != (*chosen == 0))
        changeAndRun(app, setCommand("/batches/decide").encoded("value", *chosen == 0 ? "true" : "false"));
    if (planned.column) changeAndRun(app, setCommand("/batches/column").null("value"));
}

void explainIntegration(App& app) {
    const model::Summary& summary = app.engine.state().summary;
    showFindings(app, "batches");
    for (const model::Finding& finding : summary.findings) {
        if (finding.step == "batch_warnings") ui::note(finding.title + ". " + finding.text, ui::Tone::Warning);
    }
    if (summary.batches) {
        for (const std::string& note : summary.batches->notes.value_or(Texts())) ui::note(note, ui::Tone::Warning);
    }
    if (summary.keyFromSample && !summary.integration) {
        ui::note("The key comes from the samples, so they cannot be the batch: the answer would shape the clusters.");
    }
    if (summary.batches && !summary.batches->offer.empty() && !app.engine.state().shared &&
        ui::primaryButton("Integrate with Harmony"))
        changeAndRun(app, setCommand("/batches/column").text("value", summary.batches->offer));
}

void countBatchesInClusters(IntegrationView& view, int clusters, int batches) {
    view.cells.assign(clusters, std::vector<int>(batches));
    for (std::size_t cell = 0; cell < view.clusterOf->size(); ++cell) {
        const float cluster = (*view.clusterOf)[cell], batch = (*view.batchOf)[cell];
        if (cluster >= 0 && cluster < clusters && batch >= 0 && batch < batches)
            ++view.cells[static_cast<int>(cluster)][static_cast<int>(batch)];
    }
}

void showMixingInClusters(App& app) {
    const std::string batch = batchShown(app.engine);
    const std::optional<CurrentClusters> clusters = currentClusters(app.engine);
    const auto& shown = app.engine.state().summary.annotations;
    if (!clusters || std::ranges::count(shown, batch, &model::Column::name) == 0) return;
    const Texts* levels = app.engine.ask<Texts>("levels/" + batch);
    const Values clusterOf = app.engine.query(clusters->colouring.query).values;
    const Values batchOf = app.engine.query("column/" + batch).values;
    if (levels == nullptr || levels->size() < 2 || !clusterOf || !batchOf || clusterOf->size() != batchOf->size())
        return;
    IntegrationView& view = app.view.of<IntegrationView>();
    if (clusterOf != view.clusterOf || batchOf != view.batchOf || std::ssize(view.cells) != clusters->count() ||
        view.cells.front().size() != levels->size()) {
        view.clusterOf = clusterOf;
        view.batchOf = batchOf;
        countBatchesInClusters(view, clusters->count(), levels->size());
    }
    ui::heading("Mixing in each cluster");
    const auto cell = [&](int cluster, int column) {
        if (column == 0) return clusters->title(cluster);
        const int largest = std::ranges::max_element(view.cells[cluster]) - view.cells[cluster].begin();
        if (column == 1) return (*levels)[largest];
        if (column == 2) return percent(1.0 * view.cells[cluster][largest] / clusters->described->sizes[cluster]);
        double inAll = 0;
        for (const std::vector<int>& cells : view.cells) inAll += cells[largest];
        return percent(inAll / clusterOf->size());
    };
    ui::table({{"Cluster"}, {"Largest"}, {"Of it", Align::Right}, {"Of all", Align::Right}}, clusters->count(), cell,
              "Mixing of " + batch + " in the clusters");
    ui::hint("The “" + batch +
             "” that gives a cluster most cells, with its share of that cluster and of all cells. In a well-mixed "
             "cluster the two are alike.");
}

void showMixingOfBatches(const std::vector<model::Batches::Level>& levels) {
    if (levels.empty()) return;
    ui::heading("Mixing of each batch");
    const auto cell = [&](int row, int column) {
        const model::Batches::Level& level = levels[row];
        if (column == 0) return level.name;
        return column == 1 ? withCommas(level.cells) : decimal(column == 2 ? level.before : level.after, 2);
    };
    ui::table({{"Batch"}, {"Cells", Align::Right}, {"Before", Align::Right}, {"After", Align::Right}}, levels.size(),
              cell, "Mixing of each batch");
}

void drawBatchMap(App& app, MapView& map, const std::string& title, const std::string& query, double mixing, Box box) {
    IntegrationView& view = app.view.of<IntegrationView>();
    ui::region(query.c_str(), box, {}, [&] {
        const Box heading = ui::reserve(0, 22);
        ui::drawText(heading, title + ": mixing " + decimal(mixing, 2), ui::Font::SmallStrong, ui::theme().text);
        const Box plot{box.left, heading.bottom + 2, box.right, box.bottom};
        const Values positions = app.engine.query(query).values;
        const auto colouring = colouringFor(app.engine, view.byCluster ? "" : "column/" + batchShown(app.engine));
        map.setPositions(positions);
        if (!positions || !colouring) {
            ui::outline(plot, ui::theme().rule, 0);
            ui::drawText(plot, "Drawing this map…", ui::Font::Body, ui::theme().muted, Align::Centre);
            return;
        }
        map.setColouring(*colouring,
                         colouring->categories.empty() ? nullptr : app.engine.query(colouring->query).values);
        map.camera = view.camera;
        map.caption = title;
        map.shown = query;
        map.draw(plot);
        view.camera = map.camera;
    });
}

}  // namespace

void integrationPanel(App& app) {
    if (!app.engine.state().shared) chooseIntegration(app);
    explainIntegration(app);
    showMixingInClusters(app);
    if (const auto& batches = app.engine.state().summary.batches) showMixingOfBatches(batches->levels);
}

void integrationCentre(App& app) {
    const model::Summary& summary = app.engine.state().summary;
    IntegrationView& view = app.view.of<IntegrationView>();
    if (!summary.batches || !summary.batches->mixing || !summary.umap || app.engine.state().shared) {
        const std::string batch = batchShown(app.engine);
        if (!batch.empty() && std::exchange(view.batch, batch) != batch) view.colouring = "column/" + batch;
        return mapColouredBy(app, view.colouring);
    }
    const Box area = ui::nextBox(0, ImGui::GetContentRegionAvail().y);
    const Texts colourings{"Colour by " + batchShown(app.engine), "Colour by cluster"};
    if (const auto chosen = ui::dropdown("Colour by", colourings, view.byCluster, 240)) view.byCluster = *chosen == 1;
    ui::moveTo({area.right - ui::buttonWidth("Fit"), area.top});
    if (ui::button("Fit")) view.camera = {};
    const Box caption = ui::reserve(0, 18);
    ui::drawText(caption, "Two separate UMAPs: compare who neighbours whom, not positions", ui::Font::Small,
                 ui::theme().muted);
    const float top = caption.bottom + 6, middle = std::floor(area.centre().x);
    drawBatchMap(app, view.before, "Before integration", "map/uncorrected", summary.batches->mixing->before,
                 {area.left, top, middle - 6, area.bottom});
    drawBatchMap(app, view.after, "After integration", "map/umap", summary.batches->mixing->after,
                 {middle + 6, top, area.right, area.bottom});
}

}  // namespace cellproof::viewer
