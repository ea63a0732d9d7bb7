#include "viewer/widgets/screen.hpp"

#include <imgui_internal.h>

namespace cellproof::viewer::ui {

ImGuiWindow* frontWindowAt(Spot spot) {
    ImGuiWindow* front = nullptr;
    for (ImGuiWindow* window : ImGui::GetCurrentContext()->Windows) {
        const bool solid = window->Active && (window->Flags & ImGuiWindowFlags_NoMouseInputs) == 0;
        if (solid && window->OuterRectClipped.Contains({spot.x, spot.y})) front = window;
    }
    return front;
}

}  // namespace cellproof::viewer::ui
