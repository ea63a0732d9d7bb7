#include "viewer/steps/plots/heatmap_screen.hpp"

#include <GLES3/gl3.h>

#include <algorithm>
#include <cmath>

#include "base/text.hpp"
#include "viewer/shell/window.hpp"
#include "viewer/widgets/draw.hpp"
#include "viewer/widgets/exports.hpp"
#include "viewer/widgets/screen.hpp"

namespace cellproof::viewer {
namespace {

constexpr float fewestInView = 12;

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

void HeatmapScreen::reset(const HeatmapFigure& figure) {
    window_ = figure.matrix.whole();
    shot_ = {};
}

void HeatmapScreen::steer(const HeatmapFigure& figure, Box box, Box plot) {
    const ImGuiIO& io = ImGui::GetIO();
    const ui::Touch touch = ui::control("Genes by cells", plot);
    ui::screen().surfaces.push_back(plot);
    Spot steps, pivot{.5f, .5f}, shift;
    if (ui::pointerIn({box.left, box.top, box.right, plot.bottom})) {
        // Above the matrix the wheel zooms only the cells, and beside it only the genes.
        pivot = {(io.MousePos.x - plot.left) / plot.width(), (io.MousePos.y - plot.top) / plot.height()};
        steps = {pivot.x >= 0 && pivot.x < 1 ? io.MouseWheel : 0, pivot.y >= 0 ? io.MouseWheel : 0};
    }
    if (touch.hovered && ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left)) reset(figure);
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
    move(window_.left, window_.right, figure.matrix.columns, steps.x, pivot.x, shift.x);
    move(window_.top, window_.bottom, figure.matrix.rows, steps.y, pivot.y, shift.y);
}

void HeatmapScreen::drawMatrix(const HeatmapFigure& figure, Box plot) {
    const float density = ImGui::GetIO().DisplayFramebufferScale.x;
    const Shot shot{window_, std::min(int(plot.width() * density), largestTexture()),
                    std::min(int(plot.height() * density), largestTexture())};
    if (shot != shot_ || generation_ != graphicsGeneration()) {
        // With no more texels than pixels, the nearest-texel filter skips none.
        const HeatmapImage image = heatmapImage(figure.matrix, window_, shot.width, shot.height);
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

void HeatmapScreen::drawHover(const HeatmapFigure& figure, Box box, Box plot) const {
    if (ImGui::IsAnyMouseDown() || !ui::pointerIn({plot.left, box.top, plot.right, plot.bottom})) return;
    const HeatmapMatrix& matrix = figure.matrix;
    const ImVec2 pointer = ImGui::GetIO().MousePos;
    const Box place = placeOnPlot({pointer.x, pointer.y, pointer.x + 1, pointer.y + 1}, plot, window_);
    const int column = std::clamp(int(place.centre().x), 0, matrix.columns - 1);
    if (pointer.y < plot.top) return ui::tooltip(describeColumn(figure, column));

    const int row = std::clamp(int(place.centre().y), 0, matrix.rows - 1);
    const Box tile = placeOnPlot({float(column), float(row), column + 1.f, row + 1.f}, window_, plot);
    ui::outline({std::max(tile.left, plot.left) - 1, std::max(tile.top, plot.top) - 1,
                 std::min(tile.right, plot.right) + 1, std::min(tile.bottom, plot.bottom) + 1},
                inkOn(matrix.scale.colourAt(matrix.scale.shareOf(matrix.at(row, column)))), 0);
    ui::tooltip(figure.genes[row] + "\n" + matrix.scale.title + ": " + decimal(matrix.at(row, column), 2) + "\n" +
                describeColumn(figure, column));
}

void HeatmapScreen::draw(const plots::CellHeatmap& heatmap, const Figure& heading, float bottom) {
    const HeatmapFigure& figure = heatmap.figure;
    const auto content = [&](Canvas& canvas, Box box) {
        box.bottom = bottom;
        const Box plot = heatmapPlot(figure, canvas, box);
        if (plot.width() < 40 || plot.height() < 40) {
            return canvas.text(box.centre(), "Enlarge the window, or remove a bar.",
                               {canvas.inks().muted, Align::Centre});
        }
        steer(figure, box, plot);
        drawMatrix(figure, plot);
        drawHeatmapFrame(figure, canvas, box, window_);
        drawHover(figure, box, plot);
    };
    // The height is known only once the title is set.
    ui::screenFigure({heading.title, 1, content, heading.name}, [&] { return heatmap.part(heading, window_); });
}

}  // namespace cellproof::viewer
