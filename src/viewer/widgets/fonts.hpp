#pragma once

#include <imgui.h>

#include <string>
#include <string_view>

namespace cellproof::viewer::ui {

enum class Font { Body, Strong, Small, SmallStrong, Title };

ImFont* font(Font which);

/// Rebuilds the glyph atlas for a screen with `density` pixels to a CSS pixel. The files must outlive it.
void loadFonts(std::string& regular, std::string& semibold, float density);

/// Notes the characters of `text` that the font lacks. The next `loadFonts` takes them from the system's fonts.
void askForGlyphs(std::string_view text, Font which);
bool glyphsAreMissing();

}  // namespace cellproof::viewer::ui
