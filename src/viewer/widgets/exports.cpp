#include "viewer/widgets/exports.hpp"

#include <algorithm>

#include "figure/svg.hpp"
#include "viewer/host.hpp"
#include "viewer/widgets/draw.hpp"
#include "viewer/widgets/option_popup.hpp"

namespace cellproof::viewer::ui {

Box downloadPlace(Box line) {
    const float right = std::min(line.right + 8, ImGui::GetWindowDrawList()->GetClipRectMax().x);
    return {right - downloadSize, line.centre().y - downloadSize / 2, right, line.centre().y + downloadSize / 2};
}

bool downloadButton(std::string_view label, Box box, std::string_view tip) {
    const Touch touch = control(label, box);
    const bool lit = touch.hovered || touch.focused;
    if (lit) fill(box, theme().accent.withAlpha(.12f), 4);
    if (touch.hovered) tooltip(tip);
    const ImU32 ink = packed(lit ? theme().accent : theme().muted);
    const float x = int(box.centre().x) + .5f, y = int(box.centre().y) + .5f;
    const ImVec2 shaft[] = {{x, y - 6}, {x, y + 1}};
    const ImVec2 head[] = {{x - 3, y - 2}, {x, y + 1}, {x + 3, y - 2}};
    const ImVec2 tray[] = {{x - 5, y + 1}, {x - 5, y + 4}, {x + 5, y + 4}, {x + 5, y + 1}};
    for (const std::span<const ImVec2> path : std::initializer_list<std::span<const ImVec2>>{shaft, head, tray})
        ImGui::GetWindowDrawList()->AddPolyline(path.data(), path.size(), ink, 0, 1.2f);
    return touch.pressed;
}

void offerFigure(Box button, float width, const std::function<Figure()>& make) {
    const bool opened = downloadButton("Download figure", button, "Download this figure");
    const std::optional<int> chosen = optionPopup(button, opened, {"SVG, to edit or print", "PNG, 4× size"}, -1);
    if (!chosen) return;
    const Figure figure = make();
    host::call("save_figure", Record()
                                  .text("title", figure.fileName())
                                  .text("format", *chosen == 0 ? "svg" : "png")
                                  .text("svg", figureSvg(figure, width)));
}

}  // namespace cellproof::viewer::ui
