#include "viewer/steps/plots/heatmap_screen.hpp"

#include <GLES3/gl3.h>

#include <algorithm>
#include <cmath>

#include "base/text.hpp"
#include "figure/heatmap_figure.hpp"
#include "viewer/shell/window.hpp"
#include "viewer/widgets/draw.hpp"
#include "viewer/widgets/exports.hpp"
#include "viewer/widgets/screen.hpp"

namespace cellproof::viewer {
namespace {

constexpr float fewestInView = 12;
constexpr float strongestZ = 2.5f;

std::vector<TreeLink> treeOf(const Json& numbers) {
    std::vector<TreeLink> tree;
    for (int first = 0; first < numbers.size(); first += 5) {
        const auto at = [&](int offset) { return float(numbers[first + offset].number()); };
        tree.push_back({at(0), at(1), at(2), at(3), at(4)});
    }
    return tree;
}

/// Zooms a stretch of `count` rows or columns by `steps` around the share `pivot` of it, then moves it by the share
/// `shift`. It stays inside the matrix.
void move(float& first, float& end, float count, float steps, float pivot, float shift) {
    if (steps == 0 && shift == 0) return;
    const float before = end - first;
    const float length = std::clamp(before / std::pow(1.25f, steps), std::min(count, fewestInView), count);
    first = std::clamp(first + pivot * (before - length) + shift * length, 0.f, count - length);
    end = first + length;
}

int largestTexture() {
    static const int size = [] {
        GLint limit = 0;
        glGetIntegerv(GL_MAX_TEXTURE_SIZE, &limit);
        return limit;
    }();
    return size;
}

}  // namespace

HeatmapScreen::~HeatmapScreen() {
    if (generation_ == graphicsGeneration()) glDeleteTextures(1, &texture_);
}

void HeatmapScreen::setMatrix(const Json& arrangement, const Values& values, bool zScores) {
    if (arrangement["id"].text() == id_ && values == values_) return;
    id_ = arrangement["id"].text();
    values_ = values;
    cells_.clear();
    for (const Json& cell : arrangement["cells"].items()) cells_.push_back(cell.integer());
    figure_ = {.genes = arrangement["genes"].texts(),
               .geneTree = treeOf(arrangement["gene_tree"]),
               .cellTree = treeOf(arrangement["cell_tree"])};
    HeatmapMatrix& matrix = figure_.matrix;
    matrix.rows = figure_.genes.size();
    matrix.columns = cells_.size();
    matrix.values.reserve(values->size());
    for (int row = 0; row < matrix.rows; ++row) {
        for (const int cell : cells_) matrix.values.push_back((*values)[row * matrix.columns + cell]);
    }
    matrix.scale = zScores ? ColourScale{"z-score", -strongestZ, strongestZ, true}
                           : ColourScale{"ln(1 + counts per 10,000)", 0, std::ranges::max(matrix.values)};
    shot_ = {};
    fit();
}

void HeatmapScreen::addBar(const Colouring& colouring, const Values& values) {
    if (!values || values->size() < cells_.size()) return;
    const bool clusters = colouring.kind == Colouring::Kind::Clusters;
    HeatmapBar bar{
        .scale = {colouring.title, INFINITY, -INFINITY, false, colouring.kind == Colouring::Kind::Logarithmic},
        .categories = colouring.categories,
        .numbered = clusters,
        .colours = colouring.colours};
    if (clusters) bar.missing = "Unassigned";
    for (const int cell : cells_) {
        const float value = (*values)[cell];
        const bool known = !colouring.categorical() || (value >= 0 && value < bar.categories.size());
        bar.values.push_back(known ? value : NAN);
        bar.scale.low = std::fmin(bar.scale.low, value);
        bar.scale.high = std::fmax(bar.scale.high, value);
    }
    if (bar.scale.low > bar.scale.high) bar.scale.low = bar.scale.high = 0;
    figure_.bars.push_back(std::move(bar));
}

void HeatmapScreen::steer(Box box, Box plot) {
    const ImGuiIO& io = ImGui::GetIO();
    const ui::Touch touch = ui::control("Genes by cells", plot);
    ui::screen().surfaces.push_back(plot);
    Spot steps, pivot{.5f, .5f}, shift;
    if (ui::pointerIn({box.left, box.top, box.right, plot.bottom})) {
        // Above the matrix the wheel zooms only the cells, and beside it only the genes.
        pivot = {(io.MousePos.x - plot.left) / plot.width(), (io.MousePos.y - plot.top) / plot.height()};
        steps = {pivot.x >= 0 && pivot.x < 1 ? io.MouseWheel : 0, pivot.y >= 0 ? io.MouseWheel : 0};
    }
    if (touch.hovered && ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left)) fit();
    if (ImGui::IsItemActive() && !ImGui::IsItemActivated()) {
        ImGui::SetMouseCursor(ImGuiMouseCursor_ResizeAll);
        shift = {-io.MouseDelta.x / plot.width(), -io.MouseDelta.y / plot.height()};
    }
    if (ImGui::IsItemFocused()) {
        const auto along = [](ImGuiKey more, ImGuiKey less) {
            return float(ImGui::IsKeyPressed(more) - ImGui::IsKeyPressed(less));
        };
        shift = {shift.x + .1f * along(ImGuiKey_D, ImGuiKey_A), shift.y + .1f * along(ImGuiKey_S, ImGuiKey_W)};
        if (const float typed = along(ImGuiKey_E, ImGuiKey_Q); typed != 0) {
            steps = {typed, typed};
            pivot = {.5f, .5f};
        }
    }
    if (touch.focused) ui::tooltip("W, A, S and D move the heatmap. E and Q zoom in and out.");
    move(window_.left, window_.right, figure_.matrix.columns, steps.x, pivot.x, shift.x);
    move(window_.top, window_.bottom, figure_.matrix.rows, steps.y, pivot.y, shift.y);
}

void HeatmapScreen::drawMatrix(Box plot) {
    const float density = ImGui::GetIO().DisplayFramebufferScale.x;
    const Shot shot{window_, std::min(int(plot.width() * density), largestTexture()),
                    std::min(int(plot.height() * density), largestTexture())};
    if (shot != shot_ || generation_ != graphicsGeneration()) {
        // With no more texels than pixels, the nearest-texel filter skips none.
        const HeatmapImage image = heatmapImage(figure_.matrix, window_, shot.width, shot.height);
        if (generation_ != graphicsGeneration()) glGenTextures(1, &texture_);
        generation_ = graphicsGeneration();
        glBindTexture(GL_TEXTURE_2D, texture_);
        glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, image.width, image.height, 0, GL_RGBA, GL_UNSIGNED_BYTE,
                     image.pixels.data());
        for (const GLenum filter : {GL_TEXTURE_MIN_FILTER, GL_TEXTURE_MAG_FILTER}) {
            glTexParameteri(GL_TEXTURE_2D, filter, GL_NEAREST);
        }
        shot_ = shot;
        covered_ = image.window;
    }
    const Box part = placeOnPlot(window_, covered_, {0, 0, 1, 1});
    // NOLINTNEXTLINE(performance-no-int-to-ptr): ImGui's texture handle is a pointer by type only.
    ImGui::GetWindowDrawList()->AddImage(reinterpret_cast<ImTextureID>(texture_), {plot.left, plot.top},
                                         {plot.right, plot.bottom}, {part.left, part.top}, {part.right, part.bottom});
}

void HeatmapScreen::drawHover(Box box, Box plot) const {
    if (ImGui::IsAnyMouseDown() || !ui::pointerIn({plot.left, box.top, plot.right, plot.bottom})) return;
    const HeatmapMatrix& matrix = figure_.matrix;
    const ImVec2 pointer = ImGui::GetIO().MousePos;
    const Box place = placeOnPlot({pointer.x, pointer.y, pointer.x + 1, pointer.y + 1}, plot, window_);
    const int column = std::clamp(int(place.centre().x), 0, matrix.columns - 1);
    if (pointer.y < plot.top) return ui::tooltip(describeColumn(figure_, column));

    const int row = std::clamp(int(place.centre().y), 0, matrix.rows - 1);
    const Box tile = placeOnPlot({float(column), float(row), column + 1.f, row + 1.f}, window_, plot);
    ui::outline({std::max(tile.left, plot.left) - 1, std::max(tile.top, plot.top) - 1,
                 std::min(tile.right, plot.right) + 1, std::min(tile.bottom, plot.bottom) + 1},
                inkOn(matrix.scale.colourAt(matrix.scale.shareOf(matrix.at(row, column)))), 0);
    ui::tooltip(figure_.genes[row] + "\n" + matrix.scale.title + ": " + decimal(matrix.at(row, column), 2) + "\n" +
                describeColumn(figure_, column));
}

void HeatmapScreen::draw(const std::string& title, float bottom) {
    const auto content = [&](Canvas& canvas, Box box) {
        box.bottom = bottom;
        const Box plot = heatmapPlot(figure_, canvas, box);
        if (plot.width() < 40 || plot.height() < 40) {
            return canvas.text(box.centre(), "Enlarge the window, or remove a bar.",
                               {canvas.inks().muted, Align::Centre});
        }
        steer(box, plot);
        drawMatrix(plot);
        drawHeatmapFrame(figure_, canvas, box, window_);
        drawHover(box, plot);
    };
    // The height is known only once the title is set.
    ui::screenFigure({title, 1, content}, [&] { return heatmapFigure(title, figure_, window_); });
    figure_.bars.clear();
}

}  // namespace cellproof::viewer
