#include "viewer/shell/long_draw_lists.hpp"

#include <imgui_impl_opengl3.h>

#include <algorithm>
#include <deque>

namespace cellproof::viewer {

void renderInPieces(const ImDrawData& frame) {
    std::deque<ImDrawList> pieces;
    ImDrawData cut = frame;
    cut.CmdLists.clear();
    for (ImDrawList* list : frame.CmdLists) {
        if (std::ranges::all_of(list->CmdBuffer, [](const ImDrawCmd& command) { return command.VtxOffset == 0; })) {
            cut.CmdLists.push_back(list);
            continue;
        }
        int offset = -1;
        for (ImDrawCmd command : list->CmdBuffer) {
            if (offset != static_cast<int>(command.VtxOffset)) {
                offset = command.VtxOffset;
                ImDrawList& piece = pieces.emplace_back(list->_Data);
                piece.IdxBuffer = list->IdxBuffer;
                piece.VtxBuffer.resize(std::min(list->VtxBuffer.Size - offset, 1 << 16));
                std::copy_n(list->VtxBuffer.Data + offset, piece.VtxBuffer.Size, piece.VtxBuffer.Data);
                cut.CmdLists.push_back(&piece);
            }
            command.VtxOffset = 0;
            pieces.back().CmdBuffer.push_back(command);
        }
    }
    cut.CmdListsCount = cut.CmdLists.Size;
    ImGui_ImplOpenGL3_RenderDrawData(&cut);
}

}  // namespace cellproof::viewer
