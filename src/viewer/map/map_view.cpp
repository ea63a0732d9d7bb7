#include "viewer/map/map_view.hpp"

#include <algorithm>
#include <cmath>

#include "plots/map.hpp"
#include "viewer/map/legend.hpp"
#include "viewer/widgets/draw.hpp"
#include "viewer/widgets/exports.hpp"
#include "viewer/widgets/screen.hpp"

namespace cellproof::viewer {

// Identical cells have no extent.
constexpr float leastSide = 1e-6f;

/// From the map's coordinates, in which y grows upwards, to the screen.
struct MapView::Projection {
    Spot centre;
    Spot screenCentre;
    float scale = 1;
    float diameter = 1;

    Spot operator()(Spot spot) const {
        return {screenCentre.x + (spot.x - centre.x) * scale, screenCentre.y - (spot.y - centre.y) * scale};
    }

    Spot onMap(Spot spot) const {
        return {centre.x + (spot.x - screenCentre.x) / scale, centre.y - (spot.y - screenCentre.y) / scale};
    }
};

void MapView::setPositions(const Values& positions) {
    if (!positions) {
        camera = {};
        shading_ = {};
    }
    if (positions == positions_) return;
    const int cellsBefore = cells();
    positions_ = positions;
    if (!positions_) return;
    coloursStale_ |= cells() != cellsBefore;
    namesStale_ = true;
    extent_ = extentOfCells(*positions_);
    cloud_.setPositions(*positions_);
}

void MapView::setColouring(const Colouring& colouring, const Values& values) {
    if (values == shading_.values() && colouring.categories == shading_.colouring().categories &&
        colouring.palette == shading_.colouring().palette && colouring.order == shading_.colouring().order) {
        return;
    }
    shading_ = Shading(colouring, values);
    pinned_.reset();
    coloursStale_ = namesStale_ = true;
}

float MapView::longerSide() const {
    return std::max({extent_.width(), extent_.height(), leastSide});
}

MapView::Projection MapView::project(Box box) const {
    const float fit = .88f * std::min(box.width() / std::max(extent_.width(), leastSide),
                                      box.height() / std::max(extent_.height(), leastSide));
    const float roomForEach = std::sqrt(box.width() * box.height() / std::max(cells(), 1));
    return {{extent_.centre().x - camera.pan.x * longerSide(), extent_.centre().y + camera.pan.y * longerSide()},
            box.centre(),
            fit * camera.zoom,
            std::clamp(std::sqrt(roomForEach * camera.zoom) * 1.25f, 1.2f, 9.f)};
}

bool MapView::steer(Box box) {
    const ImGuiIO& io = ImGui::GetIO();
    const ui::Touch touch = ui::control("Map", box);
    ui::screen().surfaces.push_back(box);
    const auto panBy = [&](float x, float y) {
        const float pixels = project(box).scale * longerSide();
        camera.pan = {camera.pan.x + x / pixels, camera.pan.y + y / pixels};
    };
    const auto zoomAround = [&](Spot spot, float steps) {
        if (steps == 0) return;
        panBy(box.centre().x - spot.x, box.centre().y - spot.y);
        camera.zoom = std::clamp(camera.zoom * std::pow(1.25f, steps), .5f, 500.f);
        panBy(spot.x - box.centre().x, spot.y - box.centre().y);
    };
    const bool panning = !onLasso && ImGui::IsItemActive() && !ImGui::IsItemActivated();
    if (onLasso) followLasso(box);
    if (touch.hovered) {
        ImGui::SetMouseCursor(panning ? ImGuiMouseCursor_ResizeAll : ImGuiMouseCursor_Arrow);
        zoomAround({io.MousePos.x, io.MousePos.y}, io.MouseWheel);
        if (ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left)) camera = {};
    }
    if (panning) panBy(io.MouseDelta.x, io.MouseDelta.y);
    if (ImGui::IsItemFocused()) {
        // The arrows move the keyboard's focus, so letters move the map.
        const auto along = [](ImGuiKey more, ImGuiKey less) {
            return ImGui::IsKeyPressed(more) - ImGui::IsKeyPressed(less);
        };
        panBy(40.f * along(ImGuiKey_A, ImGuiKey_D), 40.f * along(ImGuiKey_W, ImGuiKey_S));
        zoomAround(box.centre(), along(ImGuiKey_E, ImGuiKey_Q));
    }
    if (touch.focused) ui::tooltip("W, A, S and D move the map. E and Q zoom in and out.");
    return touch.pressed && io.MouseDragMaxDistanceSqr[0] < io.MouseDragThreshold * io.MouseDragThreshold;
}

void MapView::followLasso(Box box) {
    constexpr float leastStride = 4;
    if (!ImGui::IsItemActive()) {
        if (lasso_.size() >= 3) onLasso(lasso_);
        return lasso_.clear();
    }
    const Projection projection = project(box);
    const Spot pointer{ImGui::GetIO().MousePos.x, ImGui::GetIO().MousePos.y};
    if (!ImGui::IsMousePosValid()) return;
    if (!lasso_.empty()) {
        const Spot last = projection(lasso_.back());
        if (std::hypot(pointer.x - last.x, pointer.y - last.y) < leastStride) return;
    }
    lasso_.push_back(projection.onMap(pointer));
}

void MapView::drawLasso(Box box) const {
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const Projection projection = project(box);
    list.PushClipRect({box.left, box.top}, {box.right, box.bottom}, true);
    for (const Spot corner : lasso_) list.PathLineTo({projection(corner).x, projection(corner).y});
    list.PathStroke(ui::packed(ui::theme().text), ImDrawFlags_Closed, 2);
    list.PopClipRect();
}

std::vector<Colour> MapView::cellColours(std::optional<int> highlighted) const {
    std::vector<Colour> colours = shading_.coloursOf(cells(), highlighted);
    if (!marked || marked->size() != colours.size()) return colours;
    for (std::size_t cell = 0; cell < colours.size(); ++cell) {
        if ((*marked)[cell] == 0) colours[cell] = faintCell;
    }
    return colours;
}

Figure MapView::download(Box plot) const {
    const auto values =
        std::make_shared<std::vector<float>>(shading_.values() ? *shading_.values() : std::vector<float>());
    values->resize(cells(), NAN);
    for (int cell = 0; cell < cells(); ++cell) {
        const bool unmarked = marked && marked->size() == values->size() && (*marked)[cell] == 0;
        if (unmarked || (pinned_ && shading_.categoryOf(cell) != pinned_)) (*values)[cell] = NAN;
    }
    plots::CellMap map{positions_, plots::mapKind(shown)};
    const Projection projection = project(plot);
    const Spot least = projection.onMap({plot.left, plot.bottom}), most = projection.onMap({plot.right, plot.top});
    const Box window{least.x, least.y, most.x, most.y};
    if (!window.contains({extent_.left, extent_.top}) || !window.contains({extent_.right, extent_.bottom}))
        map.window = window;
    Figure figure = plots::mapOf(map, mapColouringOf(shading_.colouring(), values));
    if (caption.empty()) return figure;
    figure.title = caption + ": " + figure.title;
    figure.name += ", " + caption;
    return figure;
}

void MapView::offerDownload(Box plot) const {
    // In a region of its own, the button lies above the map and takes the pointer from it.
    const Box corner{plot.right - ui::downloadSize - 9, plot.top + 1, plot.right - 1, plot.top + ui::downloadSize + 9};
    ui::region("download", corner, {}, [&] {
        ui::fill(corner, ui::theme().paper.withAlpha(.88f), 4);
        ui::offerFigure(corner.inset(4, 4), [&] { return download(plot); });
    });
}

void MapView::recolour(std::optional<int> highlighted) {
    markedInCloud_ = marked;
    cloud_.setColours(cellColours(highlighted));
    highlighted_ = highlighted;
}

void MapView::placeClusterNames(Box box) {
    names_ = {};
    namesStale_ = false;
    namedBox_ = box;
    namedCamera_ = camera;
    if (shading_.colouring().kind != Colouring::Kind::Clusters || shading_.sizes().size() > mostNamesOnMap) return;
    const Projection projection = project(box);
    // The cells are shuffled, so the first ones show the map's shape, and placing stays within a frame.
    constexpr int uniformCells = 15'000, fewestOfCluster = 200;
    std::vector<int> taken(shading_.sizes().size());
    std::vector<MapDot> dots;
    for (int cell = 0; cell < cells(); ++cell) {
        const int cluster = shading_.categoryOf(cell).value_or(-1);
        const bool isScarce = cluster >= 0 && taken[cluster]++ < fewestOfCluster;
        if (cell < uniformCells || isScarce) dots.push_back({projection(position(cell)), cluster});
    }
    // The download button is in the way, like a cell.
    for (const float x : {5, 15, 28}) {
        for (const float y : {5, 15, 28}) dots.push_back({{box.right - x, box.top + y}});
    }
    names_ = placeMapNames(dots, projection.diameter / 2, shading_.colouring().categories, box.inset(3, 3),
                           [](std::string_view text) { return ui::textWidth(text, ui::Font::Small); });
    // Zoomed in, there may be no empty space. A name then has to lie on its cells.
    for (const PlacedName& name : names_.missing) {
        const auto inTheWay = [&](const PlacedName& other) { return other.box.meets(name.box); };
        if (std::ranges::none_of(names_.names, inTheWay)) names_.names.push_back(name);
    }
}

void MapView::drawClusterNames(Box box) {
    if (forming) return;
    const float pixels = project(box).scale * longerSide();
    const auto panned = [&] {
        return Spot{(camera.pan.x - namedCamera_.pan.x) * pixels, (camera.pan.y - namedCamera_.pan.y) * pixels};
    };
    // During a drag they move with the cells, and do not jump about.
    const bool settled = (panned().x != 0 || panned().y != 0) && !ImGui::IsAnyMouseDown();
    if (namesStale_ || box != namedBox_ || camera.zoom != namedCamera_.zoom || settled) placeClusterNames(box);
    ImGui::PushClipRect({box.left, box.top}, {box.right, box.bottom}, true);
    for (PlacedName name : names_.names) {
        if (highlighted_ && highlighted_ != name.group) continue;
        name.move(panned());
        if (!names_.missing.empty()) ui::fill(name.box.inset(-1, -1), ui::theme().paper.withAlpha(.88f), 3);
        ui::paint([&](Canvas& canvas) { drawMapName(canvas, name, shading_.colouring().colourOf(name.group)); });
    }
    ImGui::PopClipRect();
}

std::optional<int> MapView::cellAtPointer(Box box) const {
    const Projection projection = project(box);
    const float reach = 10 / projection.scale;
    const Spot pointer = projection.onMap({ImGui::GetIO().MousePos.x, ImGui::GetIO().MousePos.y});
    std::optional<int> nearest;
    float least = reach * reach;
    const float* spot = positions_->data();
    for (int cell = 0, count = cells(); cell < count; ++cell, spot += 2) {
        const float across = spot[0] - pointer.x, up = spot[1] - pointer.y, squared = across * across + up * up;
        if (squared >= least) continue;
        least = squared;
        nearest = cell;
    }
    return nearest;
}

void MapView::drawHover(Box box) const {
    if (!ui::pointerIn(box) || ImGui::IsAnyMouseDown()) return;
    const std::optional<int> nearest = cellAtPointer(box);
    if (!nearest) return;
    const Projection projection = project(box);
    ui::drawDot(projection(position(*nearest)), projection.diameter / 2 + 3.5f, ui::theme().text);
    ui::drawDot(projection(position(*nearest)), projection.diameter / 2 + 2, shading_.colourOf(*nearest));
    ui::tooltip(shading_.describe(*nearest));
}

void MapView::draw(Box box) {
    if (!positions_ || box.width() < 50 || box.height() < 50) return;
    const float legendRoom = std::min(legendHeight(shading_, box.width()), box.height() / 4);
    const Box plot{box.left, box.top, box.right, box.bottom - legendRoom - 8};
    if (steer(plot) && onClick && ImGui::IsMouseReleased(ImGuiMouseButton_Left)) onClick(cellAtPointer(plot));
    offerDownload(plot);
    std::optional<int> highlighted;
    ui::region("legend", {box.left, box.bottom - legendRoom, box.right, box.bottom}, {},
               [&] { highlighted = drawLegend(shading_, pinned_); });
    drawCells(plot, highlighted);
    ui::outline(plot, ui::theme().rule, 0);
    drawClusterNames(plot);
    drawLasso(plot);
    drawHover(plot);
}

bool MapView::drawSmall(Box box) {
    if (!positions_ || box.width() < 20 || box.height() < 20) return false;
    const bool clicked = steer(box);
    drawCells(box, {});
    drawHover(box);
    return clicked;
}

void MapView::drawCells(Box plot, std::optional<int> highlighted) {
    if (cloud_.lost()) {
        cloud_.setPositions(*positions_);
        coloursStale_ = true;
    }
    if (coloursStale_ || highlighted != highlighted_ || marked != markedInCloud_) recolour(highlighted);
    coloursStale_ = false;

    const Projection projection = project(plot);
    const float density = ImGui::GetIO().DisplayFramebufferScale.x;
    const ImTextureID picture = cloud_.render({int(plot.width() * density), int(plot.height() * density),
                                               projection.centre.x, projection.centre.y, projection.scale * density,
                                               projection.diameter * density, ui::theme().paper});
    ImGui::GetWindowDrawList()->AddImage(picture, {plot.left, plot.top}, {plot.right, plot.bottom}, {0, 1}, {1, 0});
}

}  // namespace cellproof::viewer
