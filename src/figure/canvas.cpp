#include "figure/canvas.hpp"

namespace cellproof {

std::string shortened(std::string_view text, float width, const std::function<float(std::string_view)>& widthOf) {
    if (widthOf(text) <= width) return std::string(text);
    const float room = width - widthOf("…");
    std::size_t kept = 0;
    for (std::size_t end = 1; end < text.size(); ++end) {
        const bool insideCharacter = (text[end] & 0xC0) == 0x80;
        if (insideCharacter) continue;
        if (widthOf(text.substr(0, end)) > room) break;
        kept = end;
    }
    return std::string(text.substr(0, kept)) + "…";
}

std::string shortened(std::string_view text, float width, const Canvas& canvas, bool bold) {
    return shortened(text, width, [&](std::string_view part) { return canvas.textWidth(part, bold); });
}

}  // namespace cellproof
