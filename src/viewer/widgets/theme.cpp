#include "viewer/widgets/theme.hpp"

namespace cellproof::viewer::ui {
namespace {

constexpr Theme lightTheme{{.paper = rgb(0xFFFFFF),
                            .text = rgb(0x1B2430),
                            .muted = rgb(0x586474),
                            .rule = rgb(0xE2E6EB),
                            .accent = rgb(0x1763B8)},
                           /*dark=*/false,
                           /*chrome=*/rgb(0xF4F6F8),
                           /*field=*/rgb(0xFFFFFF),
                           /*border=*/rgb(0xBFC7D1),
                           /*good=*/rgb(0x157A55),
                           /*warning=*/rgb(0x945A00),
                           /*danger=*/rgb(0xB9302A)};

constexpr Theme darkTheme{{.paper = rgb(0x151A21),
                           .text = rgb(0xE8ECF1),
                           .muted = rgb(0xA0ABB9),
                           .rule = rgb(0x2B333E),
                           .accent = rgb(0x6CB0F5)},
                          /*dark=*/true,
                          /*chrome=*/rgb(0x1B212A),
                          /*field=*/rgb(0x212934),
                          /*border=*/rgb(0x475362),
                          /*good=*/rgb(0x58C79A),
                          /*warning=*/rgb(0xEDB458),
                          /*danger=*/rgb(0xF58A82)};

const Theme* current = &lightTheme;

void setColour(ImGuiCol role, Colour colour) {
    ImGui::GetStyle().Colors[role] = ImGui::ColorConvertU32ToFloat4(packed(colour));
}

}  // namespace

const Theme& theme() {
    return *current;
}

void useTheme(bool dark) {
    current = dark ? &darkTheme : &lightTheme;
    ImGuiStyle& style = ImGui::GetStyle();
    style.WindowPadding = {10, 8};
    style.WindowBorderSize = 0;
    style.ItemSpacing = {8, 8};
    style.FrameRounding = style.PopupRounding = rounding;
    style.CircleTessellationMaxError = .05f;
    style.ScrollbarSize = 12;
    setColour(ImGuiCol_Text, current->text);
    setColour(ImGuiCol_WindowBg, current->paper.withAlpha(0));
    setColour(ImGuiCol_PopupBg, current->field);
    setColour(ImGuiCol_Border, current->border);
    setColour(ImGuiCol_NavHighlight, current->accent);
    setColour(ImGuiCol_ScrollbarBg, current->paper.withAlpha(0));
    setColour(ImGuiCol_ScrollbarGrab, current->border);
    setColour(ImGuiCol_ScrollbarGrabHovered, current->muted);
    setColour(ImGuiCol_ScrollbarGrabActive, current->muted);
}

}  // namespace cellproof::viewer::ui
