#include "viewer/map/map_view.hpp"

#include <algorithm>
#include <cmath>

#include "base/text.hpp"
#include "viewer/map/legend.hpp"
#include "viewer/widgets/draw.hpp"
#include "viewer/widgets/exports.hpp"
#include "viewer/widgets/screen.hpp"

namespace cellproof::viewer {

// Identical cells have no extent.
constexpr float leastSide = 1e-6f;
constexpr float widestName = 170;
// The cells are in random order, so the first of a cluster place its name as well as all would.
constexpr std::size_t cellsForName = 1000;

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
    extent_ = {INFINITY, INFINITY, -INFINITY, -INFINITY};
    for (int cell = 0; cell < cells(); ++cell) {
        const auto [x, y] = position(cell);
        extent_ = {std::min(extent_.left, x), std::min(extent_.top, y), std::max(extent_.right, x),
                   std::max(extent_.bottom, y)};
    }
    cloud_.setPositions(*positions_);
}

void MapView::setColouring(const Colouring& colouring, const Values& values) {
    if (values == shading_.values() && colouring.categories == shading_.colouring().categories &&
        colouring.colours == shading_.colouring().colours) {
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
    const float fit = .92f * std::min(box.width() / std::max(extent_.width(), leastSide),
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

void MapView::offerDownload(Box plot) const {
    constexpr float width = 720;
    const auto figure = [&] {
        const Projection projection = project(plot);
        const Spot least = projection.onMap({plot.left, plot.bottom}), most = projection.onMap({plot.right, plot.top});
        MapPlot map{.title = caption.empty() ? countOf(cells(), "cell") : caption,
                    .positions = *positions_,
                    .colours = cellColours(pinned_),
                    .window = Box{least.x, least.y, most.x, most.y},
                    .aspect = std::min(plot.height() / plot.width(), 1.5f),
                    .grain = 1};
        addLegend(shading_, map);
        for (int cluster = 0; cluster < clusterCentres_.size(); ++cluster)
            map.tags.push_back({std::to_string(cluster), clusterCentres_[cluster]});
        return mapFigure(std::move(map), width);
    };
    // In a region of its own, the button lies above the map and takes the pointer from it.
    const Box corner{plot.right - ui::downloadSize - 9, plot.top + 1, plot.right - 1, plot.top + ui::downloadSize + 9};
    ui::region("download", corner, {}, [&] {
        ui::fill(corner, ui::theme().paper.withAlpha(.88f), 4);
        ui::offerFigure(corner.inset(4, 4), width, figure);
    });
}

void MapView::recolour(std::optional<int> highlighted) {
    markedInCloud_ = marked;
    cloud_.setColours(cellColours(highlighted));
    highlighted_ = highlighted;
}

void MapView::placeClusterNames() {
    clusterCentres_.clear();
    if (shading_.colouring().kind != Colouring::Kind::Clusters) return;
    std::vector<std::vector<Spot>> members(shading_.sizes().size());
    for (int cell = 0; cell < cells(); ++cell) {
        const auto cluster = shading_.categoryOf(cell);
        if (cluster && members[*cluster].size() < cellsForName) members[*cluster].push_back(position(cell));
    }
    for (std::vector<Spot>& spots : members) {
        const auto median = [&](float Spot::* axis) {
            if (spots.empty()) return NAN;
            std::ranges::nth_element(spots, spots.begin() + spots.size() / 2, {}, axis);
            return spots[spots.size() / 2].*axis;
        };
        clusterCentres_.push_back({median(&Spot::x), median(&Spot::y)});
    }
}

/// Every cluster first gets its number, largest first, unless that would cover an earlier one. Numbers then grow into
/// names where there is room, so that a long name never hides another cluster. Zooming in makes room.
void MapView::drawClusterNames(Box box, const Projection& projection) const {
    struct Tag {
        int cluster = 0;
        Spot spot;
        std::string text;
        Box box;
    };
    std::vector<Tag> tags;
    const auto write = [&](Tag& tag, const std::string& text) {
        const float half = std::clamp(ui::textWidth(text, ui::Font::SmallStrong) / 2 + 7, 10.f, widestName / 2);
        const Spot spot{std::min(std::max(tag.spot.x, box.left + half), box.right - half), tag.spot.y};
        const auto covers = [&](const Tag& other) {
            return &other != &tag && other.box.inset(-half, -10).contains(spot);
        };
        if (std::ranges::any_of(tags, covers)) return false;
        tag.text = text;
        tag.box = {spot.x - half, spot.y - 10, spot.x + half, spot.y + 10};
        return true;
    };
    for (int cluster = 0; cluster < clusterCentres_.size(); ++cluster) {
        Tag tag{cluster, projection(clusterCentres_[cluster])};
        // A name would hide a small cluster altogether.
        if (shading_.sizes()[cluster] < 60) tag.spot.y -= 16;
        if (!box.inset(0, 10).contains(tag.spot) || (highlighted_ && highlighted_ != cluster)) continue;
        if (write(tag, std::to_string(cluster))) tags.push_back(tag);
    }
    for (Tag& tag : tags) {
        write(tag, shading_.colouring().categories[tag.cluster]);
        ui::fill(tag.box, ui::theme().paper.withAlpha(.88f), 10);
        ui::outline(tag.box, shading_.colouring().colourOf(tag.cluster), 10);
        ui::drawText(tag.box.inset(5, 0), tag.text, ui::Font::SmallStrong, ui::theme().text, Align::Centre);
    }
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
    if (namesStale_) placeClusterNames();
    namesStale_ = false;
    drawCells(plot, highlighted);
    ui::outline(plot, ui::theme().rule, 0);
    drawClusterNames(plot, project(plot));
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
