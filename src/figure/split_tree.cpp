#include "figure/split_tree.hpp"

#include <algorithm>

#include "base/text.hpp"

namespace cellproof {
namespace {

constexpr float splitRowHeight = 19;
constexpr float splitMargin = 6;

void drawSides(Canvas& canvas, Box bar, const TreeSplit& split) {
    const float middle = bar.left + bar.width() * split.sides[0] / (split.sides[0] + split.sides[1]);
    const float boundary = std::min(middle, bar.right - 2);
    canvas.rectangle({bar.left, bar.top, boundary, bar.bottom}, categoryColour(0));
    canvas.rectangle({boundary, bar.top, bar.right, bar.bottom}, categoryColour(1));
}

void drawSplits(Canvas& canvas, Box box, const std::vector<TreeSplit>& splits, std::optional<int> selected) {
    constexpr float barWidth = 44, widestIndent = 12;
    const Inks& inks = canvas.inks();
    std::vector<int> depths;
    for (const TreeSplit& split : splits) depths.push_back(split.parent ? depths[*split.parent] + 1 : 0);
    const float genesRight = box.right - splitMargin, cellsRight = genesRight - canvas.textWidth("00,0000", true);
    const float treeWidth = cellsRight - canvas.textWidth("0,000 + 0,000", true) - barWidth - box.left - splitMargin;
    const float indent = std::clamp(treeWidth / (std::ranges::max(depths) + 1), 0.f, widestIndent);
    const auto node = [&](int row) {
        return Spot{box.left + splitMargin + indent * depths[row], box.top + (row + 1.5f) * splitRowHeight};
    };

    const float titles = box.top + splitRowHeight / 2;
    canvas.text({box.left + splitMargin, titles}, "Split", {inks.muted});
    canvas.text({cellsRight, titles}, "Cells", {inks.muted, Align::Right});
    canvas.text({genesRight, titles}, "Genes", {inks.muted, Align::Right});
    for (int row = 0; row < std::ssize(splits); ++row) {
        const TreeSplit& split = splits[row];
        const Spot at = node(row);
        const Box band{box.left, at.y - splitRowHeight / 2, box.right, at.y + splitRowHeight / 2};
        const std::string name = "Split " + std::to_string(row + 1);
        const bool chosen = selected == row;
        if (canvas.hotspot({band, name + ". Click to see its genes and colour the map.", name, row}) || chosen) {
            canvas.rectangle(band, inks.accent.withAlpha(chosen ? .25f : .1f));
        }
        if (split.parent) {
            const Spot from = node(*split.parent);
            canvas.line(std::array{Spot{from.x + 3, from.y + 5}, Spot{from.x + 3, at.y}, at}, inks.muted, 1);
        }
        drawSides(canvas, {at.x, at.y - 5, at.x + barWidth, at.y + 5}, split);
        const Lettering number{inks.text, Align::Right, chosen};
        canvas.text({cellsRight, at.y}, withCommas(split.sides[0]) + " + " + withCommas(split.sides[1]), number);
        canvas.text({genesRight, at.y}, withCommas(split.genes), number);
    }
}

}  // namespace

Figure splitTreeFigure(std::vector<TreeSplit> splits, std::optional<int> selected) {
    const float height = (splits.size() + 1) * splitRowHeight;
    return {"ICIM's splits", height, [splits = std::move(splits), selected](Canvas& canvas, Box box) {
                if (!splits.empty()) drawSplits(canvas, box, splits, selected);
            }};
}

}  // namespace cellproof
