#include <algorithm>

#include "figure/table_csv.hpp"
#include "viewer/widgets/draw.hpp"
#include "viewer/widgets/exports.hpp"
#include "viewer/widgets/widgets.hpp"

namespace cellproof::viewer::ui {
namespace {

using CellText = std::function<std::string(int row, int column)>;

constexpr float rowHeight = 24;
constexpr float gutter = 16;

std::vector<float> columnEdges(Box box, const std::vector<Column>& columns, int rows, const CellText& cell) {
    constexpr int measuredRows = 50;
    std::vector<float> edges(columns.size() + 1, box.left);
    edges.back() = box.right;
    for (int column = columns.size() - 1; column > 0; --column) {
        float width = textWidth(columns[column].title, Font::SmallStrong);
        for (int row = 0; row < std::min(rows, measuredRows); ++row) {
            width = std::max(width, textWidth(cell(row, column), Font::Small));
        }
        edges[column] = edges[column + 1] - std::min(width, box.width() * .4f) - gutter;
    }
    return edges;
}

void sortControl(Box place, const Column& column, int index, Sorting& sorting) {
    const Touch touch = control("Sort by " + column.title, place);
    if (touch.hovered) fill(place, theme().accent.withAlpha(.08f));
    if (touch.pressed) sorting = {index, sorting.column == index ? !sorting.descending : column.align == Align::Right};
    if (sorting.column != index) return;
    const float width = textWidth(column.title, Font::SmallStrong);
    const float x = column.align == Align::Right ? place.right - width - 8 : place.left + width + 8;
    const float y = place.centre().y, tip = sorting.descending ? 3 : -3;
    ImGui::GetWindowDrawList()->AddTriangleFilled({x - tip, y - tip / 2}, {x + tip, y - tip / 2}, {x, y + tip},
                                                  packed(theme().accent));
}

bool rowControl(Box line, int row, const RowChoice& choice) {
    const IdScope scope(row);
    const Touch touch = control(choice.label(row), line);
    const bool selected = row == choice.selected;
    if (selected || touch.hovered) fill(line, theme().accent.withAlpha(selected ? .18f : .08f));
    return touch.pressed;
}

void offerTable(Box button, const std::vector<Column>& columns, int rows, const CellText& cell,
                std::string_view fileName) {
    // Two tables in a panel can have the same columns.
    const IdScope scope(static_cast<int>(ImGui::GetCursorPosY()));
    if (!downloadButton("Download table", button, "Download this table as CSV")) return;
    Texts titles;
    std::string name;
    for (const Column& column : columns) name += titles.emplace_back(column.title) + " ";
    const std::string csv =
        tableCsv(titles, rows, cell, [&](int column) { return columns[column].align == Align::Right; });
    saveTable(fileName.empty() ? name : fileName, csv);
}

}  // namespace

std::optional<int> choiceTable(const std::vector<Column>& columns, int rows, const CellText& cell,
                               const RowChoice& choice, std::string_view fileName) {
    const Box box = reserve(0, (rows + 1) * rowHeight);
    const Box button = downloadPlace({box.left, box.top, box.right, box.top + rowHeight});
    offerTable(button, columns, rows, cell, fileName);
    const std::vector<float> edges = columnEdges({box.left, box.top, button.left - 2, box.bottom}, columns, rows, cell);
    std::optional<int> clicked;
    const OneTabStop oneStop;
    for (int row = -1; row < rows; ++row) {
        const float top = box.top + (row + 1) * rowHeight;
        const bool header = row < 0;
        // Rows out of view are controls too, so that the keyboard can reach them.
        if (!header && choice.label && rowControl({box.left, top, box.right, top + rowHeight}, row, choice))
            clicked = row;
        if (!ImGui::IsRectVisible({box.left, top}, {box.right, top + rowHeight})) continue;
        fill({box.left, top + rowHeight - 1, box.right, top + rowHeight}, header ? theme().border : theme().rule);
        for (int column = 0; column < columns.size(); ++column) {
            const Box place{edges[column] + (column > 0 ? gutter : 0), top, edges[column + 1], top + rowHeight};
            if (header && choice.sorting != nullptr) sortControl(place, columns[column], column, *choice.sorting);
            const std::string text = header ? columns[column].title : cell(row, column);
            const bool cut = drawText(place, text, header ? Font::SmallStrong : Font::Small,
                                      header ? theme().muted : theme().text, columns[column].align);
            if (cut && pointerIn(place)) tooltip(text);
        }
    }
    return clicked;
}

void table(const std::vector<Column>& columns, int rows, const CellText& cell, std::string_view fileName) {
    choiceTable(columns, rows, cell, {}, fileName);
}

}  // namespace cellproof::viewer::ui
