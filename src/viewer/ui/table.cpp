#include <algorithm>

#include "viewer/ui/draw.hpp"
#include "viewer/ui/widgets.hpp"

namespace cellproof::viewer::ui {

void table(const std::vector<Column>& columns, int rows, const std::function<std::string(int row, int column)>& cell) {
    constexpr float rowHeight = 24;
    constexpr float gutter = 16;
    constexpr int measuredRows = 50;
    const Box box = reserve(0, (rows + 1) * rowHeight);

    std::vector<float> edges(columns.size() + 1, box.left);
    edges.back() = box.right;
    for (int column = columns.size() - 1; column > 0; --column) {
        float width = textWidth(columns[column].title, Font::SmallStrong);
        for (int row = 0; row < std::min(rows, measuredRows); ++row) {
            width = std::max(width, textWidth(cell(row, column), Font::Small));
        }
        edges[column] = edges[column + 1] - std::min(width, box.width() * .4f) - gutter;
    }

    for (int row = -1; row < rows; ++row) {
        const float top = box.top + (row + 1) * rowHeight;
        if (!ImGui::IsRectVisible({box.left, top}, {box.right, top + rowHeight})) continue;
        const bool header = row < 0;
        fill({box.left, top + rowHeight - 1, box.right, top + rowHeight}, header ? theme().border : theme().rule);
        for (int column = 0; column < columns.size(); ++column) {
            const Box place{edges[column] + (column > 0 ? gutter : 0), top, edges[column + 1], top + rowHeight};
            const std::string text = header ? columns[column].title : cell(row, column);
            const bool cut = drawText(place, text, header ? Font::SmallStrong : Font::Small,
                                      header ? theme().muted : theme().text, columns[column].align);
            if (cut && pointerIn(place)) tooltip(text);
        }
    }
}

}  // namespace cellproof::viewer::ui
