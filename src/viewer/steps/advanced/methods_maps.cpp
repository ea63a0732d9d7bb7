#include <algorithm>

#include "base/text.hpp"
#include "figure/matched_colours.hpp"
#include "viewer/app.hpp"
#include "viewer/map/map.hpp"
#include "viewer/map/tiling.hpp"
#include "viewer/steps/advanced/methods.hpp"
#include "viewer/widgets/draw.hpp"
#include "viewer/widgets/parts.hpp"
#include "viewer/widgets/widgets.hpp"

namespace cellproof::viewer {
namespace {

constexpr float tileGap = 8;
constexpr float tileHeading = 38;

void refreshTile(App& app, const ComparedMethod& method, MethodsView::Tile& tile) {
    if (const auto* described = memberOf(app.engine.state().summary.methods, method.name)) tile.described = *described;
    if (tile.described.refused) {
        tile.clusterOf = nullptr;
        tile.caption = "Did not run";
        return tile.map.setColouring({}, nullptr);
    }
    const Values& reference = app.view.of<MethodsView>().reference;
    Values clusterOf = app.engine.query("partition/" + method.name).values;
    if (!clusterOf) clusterOf = tile.clusterOf;
    if (!clusterOf || (clusterOf == tile.clusterOf && reference == tile.matchedTo)) return;
    tile.clusterOf = clusterOf;
    tile.matchedTo = reference;
    const std::vector<Colour> current = clusterColours(app.engine, reference ? currentPartition(app.engine) : "");
    std::vector<Colour> colours;
    for (const int match : matchedColours(*clusterOf, reference ? *reference : *clusterOf))
        colours.push_back(match < std::ssize(current) ? current[match] : categoryColour(match));
    tile.map.setColouring({"", method.title, Colouring::Kind::Clusters, clusterNames(colours.size()), colours},
                          clusterOf);
    const int noise = std::ranges::count(*clusterOf, -1.f);
    tile.caption = countOf(colours.size(), "cluster") + (noise > 0 ? ", " + withCommas(noise) + " unassigned" : "");
}

void drawTile(MethodsView& view, const ComparedMethod& method, Box box) {
    MethodsView::Tile& tile = view.tiles[method.name];
    const ui::IdScope scope(method.name);
    const Box heading{box.left, box.top, box.right, box.top + tileHeading};
    const ui::Touch touch = ui::control(method.title, heading);
    tile.map.camera = view.camera;
    if (tile.map.drawSmall({box.left, heading.bottom, box.right, box.bottom}) || touch.pressed) {
        view.chosen = method.name;
    }
    view.camera = tile.map.camera;

    const ui::Theme& theme = ui::theme();
    const bool chosen = view.chosen == method.name;
    if (chosen || touch.hovered) ui::fill(heading, theme.accent.withAlpha(chosen ? .14f : .06f));
    ui::drawText({box.left + 8, box.top + 3, box.right - 4, box.top + 20},
                 method.title + (tile.described.sampled ? ", from a sample" : ""), ui::Font::SmallStrong,
                 chosen ? theme.accent : theme.text);
    ui::drawText({box.left + 8, box.top + 19, box.right - 4, box.top + 36},
                 tile.caption.empty() ? "Not run yet" : tile.caption, ui::Font::Small, theme.muted);
    ui::outline(box, chosen ? theme.accent : theme.rule, 0);
}

}  // namespace

const std::vector<ComparedMethod>& comparedMethods() {
    static const std::vector<ComparedMethod> methods{
        {"hdbscan", "HDBSCAN"},
        {"dbscan", "DBSCAN"},
        {"agglomerative", "Agglomerative"},
        {"birch", "BIRCH"},
        {"gaussian_mixture", "Gaussian mixture"},
        {"mean_shift", "Mean shift"},
        {"kmeans", "k-means"},
        {"leiden", "Leiden"},
    };
    return methods;
}

void methodsCentre(App& app) {
    MethodsView& view = app.view.of<MethodsView>();
    if (const int epoch = app.engine.state().epoch; epoch != view.epoch) {
        view = {.chosen = view.chosen, .epoch = epoch};
    }
    const std::string query = app.engine.state().summary.tsne ? "map/tsne" : "map/umap";
    const Values positions = app.engine.query(query).values;
    if (!comparesMethods(app.engine) || !positions) return mapPanel(app);
    if (const Values current = app.engine.query("partition/" + currentPartition(app.engine)).values)
        view.reference = current;

    Box area = ui::nextBox(0, ImGui::GetContentRegionAvail().y);
    const Box caption = ui::reserve(ui::availableWidth() - ui::buttonWidth("Fit") - 8, ui::controlHeight);
    ui::drawText(caption,
                 std::string(app.engine.state().input->simulated ? "Simulated cells. " : "") +
                     "Colours match the study's clusters; grey is unassigned.",
                 ui::Font::Small, ui::theme().muted);
    ui::sameLine();
    if (ui::button("Fit")) view.camera = {};
    area.top = caption.bottom + tileGap;

    const int tiles = comparedMethods().size();
    const auto [columns, width, height] = tileMaps(area, tiles, {2, 3, 4}, tileHeading, tileGap);
    for (int i = 0; i < tiles; ++i) {
        const ComparedMethod& method = comparedMethods()[i];
        MethodsView::Tile& tile = view.tiles[method.name];
        tile.map.setPositions(positions);
        refreshTile(app, method, tile);
        const float left = area.left + (i % columns) * width, top = area.top + int(i / columns) * height;
        drawTile(view, method, {left, top, left + width - tileGap, top + height - tileGap});
    }
}

}  // namespace cellproof::viewer
