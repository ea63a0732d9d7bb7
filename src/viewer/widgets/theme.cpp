#include "viewer/widgets/theme.hpp"

#include <array>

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
std::array<ImFont*, 5> fonts;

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

ImFont* font(Font which) {
    return fonts[int(which)];
}

void loadFonts(std::string& regular, std::string& semibold, float density) {
    // Latin, Greek, Cyrillic, punctuation, raised and lowered digits, arrows, mathematics.
    static constexpr ImWchar glyphs[] = {0x20,   0x17F,  0x218,  0x21B,  0x370,  0x3CE,  0x400,  0x45F, 0x2010,
                                         0x203A, 0x2070, 0x208E, 0x2190, 0x2193, 0x2212, 0x2265, 0};
    ImFontAtlas& atlas = *ImGui::GetIO().Fonts;
    atlas.Clear();
    const auto add = [&](std::string& file, float lineHeight) {
        ImFontConfig config;
        config.FontDataOwnedByAtlas = false;
        config.RasterizerDensity = density;
        config.OversampleH = density < 2 ? 3 : 2;
        config.RasterizerMultiply = density < 2 ? 1.15f : 1;
        return atlas.AddFontFromMemoryTTF(file.data(), file.size(), lineHeight, &config, glyphs);
    };
    fonts = {add(regular, 21), add(semibold, 21), add(regular, 19), add(semibold, 19), add(semibold, 30)};
}

}  // namespace cellproof::viewer::ui
