#include "viewer/map/legend.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "plots/genes.hpp"
#include "viewer/widgets/draw.hpp"

namespace cellproof::viewer {
namespace {

using ui::Font;
using ui::theme;

constexpr float legendRowHeight = 24;

struct Entry {
    std::string name;
    std::string size;
    Box box;  // From the legend's corner.
};

/// The categories in rows, and after them the unassigned cells if there are any.
std::vector<Entry> layOut(const Shading& shading, float width) {
    std::vector<Entry> entries;
    if (shading.colouring().ramp) return entries;
    Spot next;
    const auto add = [&](const std::string& name, int cells) {
        const std::string size = "(" + withCommas(cells) + ")";
        const float nameWidth = std::min(200.f, ui::textWidth(name, Font::SmallStrong));
        const float needed = 34 + nameWidth + ui::textWidth(size, Font::Small);
        if (next.x > 0 && next.x + needed > width) next = {0, next.y + legendRowHeight};
        entries.push_back({name, size, {next.x, next.y, next.x + needed, next.y + legendRowHeight}});
        next.x += needed;
    };
    for (int place = 0; place < shading.sizes().size(); ++place) {
        const int category = shading.colouring().categoryAt(place);
        add(shading.colouring().categories[category], shading.sizes()[category]);
    }
    if (shading.unassigned() > 0) add("Unassigned", shading.unassigned());
    return entries;
}

std::optional<RampEnds> rampOf(const Shading& shading) {
    return shading.colouring().categorical() ? shading.colouring().ramp : shading.ends();
}

void drawRamp(RampEnds ends, bool ofGene) {
    const Box row = ui::reserve(0, legendRowHeight);
    const Box ramp{row.centre().x - 100, row.top + 7, row.centre().x + 100, row.bottom - 7};
    for (int offset = 0; offset < ramp.width(); offset += 2) {
        const float x = ramp.left + offset;
        ui::fill({x, ramp.top, x + 2, ramp.bottom}, measureColour(offset / ramp.width()));
    }
    ui::drawText({row.left, row.top, ramp.left - 8, row.bottom}, ends.lowText(), Font::Small, theme().muted,
                 Align::Right);
    const std::string unit = ofGene ? plots::expressionUnit : ends.logarithmic ? "(log scale)" : "";
    ui::drawText({ramp.right + 8, row.top, row.right, row.bottom}, ends.highText() + "  " + unit, Font::Small,
                 theme().muted);
}

}  // namespace

float legendHeight(const Shading& shading, float width) {
    const std::vector<Entry> entries = layOut(shading, width);
    return entries.empty() ? legendRowHeight : entries.back().box.bottom;
}

std::optional<int> drawLegend(const Shading& shading, std::optional<int>& pinned) {
    if (!shading.values()) return {};
    if (const auto ends = rampOf(shading)) {
        drawRamp(*ends, shading.colouring().query.starts_with("gene/"));
        return {};
    }
    const Box area = ui::reserve(0, legendHeight(shading, ui::availableWidth()));
    const std::vector<Entry> entries = layOut(shading, area.width());
    std::optional<int> pointedAt;
    for (int entry = 0; entry < entries.size(); ++entry) {
        const auto& [name, size, place] = entries[entry];
        const int i = shading.colouring().categoryAt(entry);
        const Box box{area.left + place.left, area.top + place.top, area.left + place.right, area.top + place.bottom};
        const bool isCategory = i < shading.sizes().size();
        const ui::IdScope scope(i);
        const ui::Touch touch = ui::control("Highlight " + name, box, isCategory);
        if (touch.pressed) pinned = pinned == i ? std::nullopt : std::optional(i);
        if (touch.hovered || touch.focused) pointedAt = i;
        if (pointedAt == i || pinned == i) ui::fill(box, theme().accent.withAlpha(pinned == i ? .18f : .08f), 4);
        ui::drawDot({box.left + 11, box.centre().y}, 5, isCategory ? shading.colouring().colourOf(i) : faintCell);
        const float sizeLeft = box.right - 9 - ui::textWidth(size, Font::Small);
        const bool cut =
            ui::drawText({box.left + 21, box.top, sizeLeft - 4, box.bottom}, name, Font::SmallStrong, theme().text);
        ui::drawText({sizeLeft, box.top, box.right, box.bottom}, size, Font::Small, theme().muted);
        if (cut && touch.hovered) ui::tooltip(name);
    }
    return pointedAt ? pointedAt : pinned;
}

}  // namespace cellproof::viewer
