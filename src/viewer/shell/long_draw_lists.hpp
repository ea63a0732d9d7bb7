#pragma once

#include <imgui.h>

namespace cellproof::viewer {

/// Renders a frame whose windows may have more than 65,535 vertices, as a plot of many genes has. WebGL cannot begin
/// at an offset into the vertices, so such a window is handed to ImGui's backend in pieces.
void renderInPieces(const ImDrawData& frame);

}  // namespace cellproof::viewer
