#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "figure/canvas.hpp"

/// The kit that panels are written in. Widgets stack downwards; those that take input return what the user just did.
namespace cellproof::viewer::ui {

using Texts = std::vector<std::string>;

// Text: text.cpp

enum class Tone { Plain, Good, Warning, Danger };

void title(std::string_view text);
void heading(std::string_view text);
void paragraph(std::string_view text);
void hint(std::string_view text);
void note(std::string_view text, Tone tone = Tone::Plain);
void finding(std::string_view title, std::string_view text);
float badgeWidth(std::string_view text);
void badge(std::string_view text, Tone tone);
/// Large numbers side by side, each above its caption.
void headlineNumbers(const std::vector<std::pair<std::string, std::string>>& valuesAndCaptions);
void progressBar(float share);
void gap(float height = 4);
/// Puts the next widget beside the last.
void sameLine();

// Controls: controls.cpp

float buttonWidth(std::string_view label);
bool button(std::string_view label, bool enabled = true);
/// The one thing to do next. As wide as its panel. `remark` is drawn right after the label, and may change during a
/// press.
bool primaryButton(std::string_view label, bool enabled = true, std::string_view remark = {});
/// Places for labels side by side, from (0, 0), in as many rows as `width` calls for.
std::vector<Box> inRows(const Texts& labels, float padding, float height, float width);
inline Box movedInto(Box place, Box area) {
    return {area.left + place.left, area.top + place.top, area.left + place.right, area.top + place.bottom};
}
std::optional<int> tabs(const Texts& labels, int selected);
/// A list that drops down. `label` names it for tests but is not drawn. A `width` of 0 is all that is available.
std::optional<int> dropdown(std::string_view label, const Texts& options, int selected, float width = 0,
                            bool enabled = true);
/// Returns the new text once the user presses Enter or leaves the field.
std::optional<std::string> textField(std::string_view label, const std::string& text, std::string_view placeholder,
                                     bool enabled = true);
/// The page reports the end of the entry that `textField` began.
void finishTextEntry(std::string text);

/// The name of a control, and the line that explains it.
struct Setting {
    std::string_view label;
    std::string_view explanation;
    bool enabled = true;
};

std::optional<int> choice(const Setting& setting, const Texts& options, int selected);
std::optional<std::string> textSetting(const Setting& setting, const std::string& text, std::string_view placeholder);

/// On a logarithmic scale, so both ends are above 0.
struct SliderRange {
    double low = 1;
    double high = 10;
    bool whole = false;
};

struct Slide {
    double value = 0;
    bool finished = false;  // The mouse let go, or an arrow key made a step.
};

/// Returns a value in every frame of a drag. `remark` stands beside the number.
std::optional<Slide> slider(const Setting& setting, double value, SliderRange range, std::string_view remark);

// Tables and figures: table.cpp, figure_view.cpp

struct Column {
    std::string title;
    Align align = Align::Left;
};

/// The first column takes the width that the others leave. `cell` is called only for the rows in view.
/// `fileName` says in plain words what a download holds: "Markers, B cells".
void table(const std::vector<Column>& columns, int rows, const std::function<std::string(int row, int column)>& cell,
           std::string_view fileName = {});

/// The column that a table is sorted by. Numbers, which are aligned right, begin with the largest.
struct Sorting {
    int column = 0;
    bool descending = true;
};

struct RowChoice {
    std::function<std::string(int row)> label;  // Names the row for tests and the keyboard, but is not drawn.
    int selected = -1;
    Sorting* sorting = nullptr;  // If given, a click on a title changes it. The caller sorts.
};

/// A table whose rows can be clicked. Returns the row that was.
std::optional<int> choiceTable(const std::vector<Column>& columns, int rows,
                               const std::function<std::string(int row, int column)>& cell, const RowChoice& choice,
                               std::string_view fileName = {});

/// Returns the value of the hotspot that was clicked.
std::optional<int> figure(const Figure& figure);

}  // namespace cellproof::viewer::ui
