#include "figure/middle_cut.hpp"

namespace cellproof {

std::string cutInMiddle(std::string_view text, float width, const std::function<float(std::string_view)>& widthOf) {
    if (widthOf(text) <= width) return std::string(text);
    std::size_t tail = text.size();
    for (std::size_t start = text.size(); start-- > 0;) {
        if (widthOf(text.substr(start)) >= .45f * width) break;
        const bool startsCharacter = (text[start] & 0xC0) != 0x80;
        if (startsCharacter) tail = start;
    }
    const std::string_view end = text.substr(tail);
    return shortened(text, width - widthOf(end), widthOf) + std::string(end);
}

std::string cutInMiddle(std::string_view text, float width, const Canvas& canvas) {
    return cutInMiddle(text, width, [&](std::string_view part) { return canvas.textWidth(part, false); });
}

}  // namespace cellproof
