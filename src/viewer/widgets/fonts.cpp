#include "viewer/widgets/fonts.hpp"

#include <imgui_internal.h>

#include <array>
#include <cmath>
#include <map>

#include "viewer/host.hpp"

namespace cellproof::viewer::ui {
namespace {

constexpr std::array lineHeights{21.f, 21.f, 19.f, 19.f, 30.f};
// Of Source Sans 3, as shares of its line.
constexpr float emShare = .754f, ascentShare = .772f;
// Keeps the atlas within any graphics card's largest texture.
constexpr std::size_t mostBorrowedGlyphs = 4000;

std::array<ImFont*, lineHeights.size()> fonts;
std::map<std::pair<Font, ImWchar>, host::Glyph> borrowed;
float borrowedDensity = 0;
bool borrowedAreStale = false;

bool isBold(Font which) {
    return which != Font::Body && which != Font::Small;
}

/// Japanese and Chinese alone have tens of thousands of characters, which no page should download.
void addBorrowedGlyphs(ImFontAtlas& atlas, float density) {
    std::vector<int> places;
    for (auto& [character, glyph] : borrowed) {
        const auto [which, code] = character;
        const float line = lineHeights[int(which)] * density;
        if (glyph.coverage.empty() || density != borrowedDensity)
            glyph =
                host::drawGlyph(code, isBold(which), line * emShare, std::round(line * ascentShare), std::ceil(line));
        places.push_back(atlas.AddCustomRectRegular(glyph.width, glyph.coverage.size() / glyph.width));
    }
    unsigned char* pixels = nullptr;
    int atlasWidth = 0, atlasHeight = 0;
    atlas.GetTexDataAsAlpha8(&pixels, &atlasWidth, &atlasHeight);
    for (auto place = places.begin(); const auto& [character, glyph] : borrowed) {
        const ImFontAtlasCustomRect& rect = *atlas.GetCustomRectByIndex(*place++);
        for (int row = 0; row < rect.Height; ++row)
            std::copy_n(&glyph.coverage[row * rect.Width], rect.Width, &pixels[(rect.Y + row) * atlasWidth + rect.X]);
        ImVec2 from, to;
        atlas.CalcCustomRectUV(&rect, &from, &to);
        font(character.first)
            ->AddGlyph(nullptr, character.second, 0, 0, rect.Width / density, rect.Height / density, from.x, from.y,
                       to.x, to.y, rect.Width / density);
    }
    for (ImFont* one : fonts) one->BuildLookupTable();
    borrowedDensity = density;
    borrowedAreStale = false;
}

}  // namespace

ImFont* font(Font which) {
    return fonts[int(which)];
}

void loadFonts(std::string& regular, std::string& semibold, float density) {
    // Latin, Greek, Cyrillic, punctuation, raised and lowered digits, arrows, mathematics.
    static constexpr ImWchar glyphs[] = {0x20,   0x17F,  0x218,  0x21B,  0x370,  0x3CE,  0x400,  0x45F, 0x2010,
                                         0x203A, 0x2070, 0x208E, 0x2190, 0x2193, 0x2212, 0x2265, 0};
    ImFontAtlas& atlas = *ImGui::GetIO().Fonts;
    atlas.Clear();
    for (std::size_t which = 0; which < fonts.size(); ++which) {
        ImFontConfig config;
        config.FontDataOwnedByAtlas = false;
        config.RasterizerDensity = density;
        config.OversampleH = density < 2 ? 3 : 2;
        config.RasterizerMultiply = density < 2 ? 1.15f : 1;
        std::string& file = isBold(Font(which)) ? semibold : regular;
        fonts[which] = atlas.AddFontFromMemoryTTF(file.data(), file.size(), lineHeights[which], &config, glyphs);
    }
    addBorrowedGlyphs(atlas, density);
}

void askForGlyphs(std::string_view text, Font which) {
    while (!text.empty()) {
        unsigned code = static_cast<unsigned char>(text.front());
        text.remove_prefix(code < 0x80 ? 1 : ImTextCharFromUtf8(&code, &text.front(), &text.back() + 1));
        if (code < 0x80 || font(which)->FindGlyphNoFallback(code) != nullptr) continue;
        if (borrowed.size() < mostBorrowedGlyphs) borrowedAreStale |= borrowed.try_emplace({which, code}).second;
    }
}

bool glyphsAreMissing() {
    return borrowedAreStale;
}

}  // namespace cellproof::viewer::ui
