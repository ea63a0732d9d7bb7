#include "figure/keys.hpp"

#include <algorithm>
#include <cmath>

#include "figure/middle_cut.hpp"
#include "figure/print_text.hpp"

namespace cellproof {
namespace {

constexpr float keyBarLength = 96;
constexpr float keyPitch = 16;
constexpr float keyIndent = 15;

float swatchColumnWidth(const SwatchKey& key, float width) {
    float widest = 0;
    for (const std::string& name : key.names) widest = std::max(widest, estimatedTextWidth(name, false));
    return std::min(width, std::ceil(1.16f * widest) + keyIndent + 10);
}

int swatchRows(const SwatchKey& key, float width) {
    const int columns = std::max(1, static_cast<int>(width / swatchColumnWidth(key, width)));
    return (static_cast<int>(key.names.size()) + columns - 1) / columns;
}

}  // namespace

void ColourBar::draw(Canvas& canvas, Spot corner, const std::function<Colour(float)>& colourAt) const {
    const Lettering lettering{canvas.inks().text};
    canvas.text({corner.x, corner.y + Canvas::lineHeight / 2}, title, lettering);
    const float y = corner.y + 1.5f * Canvas::lineHeight, left = std::ceil(corner.x + canvas.textWidth(low, false) + 4);
    canvas.text({corner.x, y}, low, lettering);
    // Each step lies over the last, which leaves no seams at any resolution.
    for (int step = 0; step < keyBarLength; step += 2)
        canvas.rectangle({left + step, y - 5, left + keyBarLength, y + 5}, colourAt(step / (keyBarLength - 2)));
    canvas.text({left + keyBarLength + 4, y}, high, lettering);
}

float SwatchKey::heightAt(float width) const {
    return swatchRows(*this, width) * keyPitch;
}

void SwatchKey::draw(Canvas& canvas, Box box) const {
    const int rows = swatchRows(*this, box.width());
    const float width = swatchColumnWidth(*this, box.width());
    for (int place = 0; place < std::ssize(names); ++place) {
        const int column = place / rows;
        const float x = box.left + column * width, y = box.top + (place % rows + .5f) * keyPitch;
        canvas.rectangle({x, y - 5, x + 10, y + 5}, colours[place]);
        canvas.text({x + keyIndent, y}, cutInMiddle(names[place], width - keyIndent, canvas), {canvas.inks().text});
    }
}

}  // namespace cellproof
