#pragma once

#include "viewer/app.hpp"
#include "viewer/widgets/widgets.hpp"

/// Pieces that several panels use.
namespace cellproof::viewer {

/// Needs a "value" added.
Record setCommand(const std::string& pointer);
Record removeCommand(const std::string& pointer, int index);

std::string numberText(double value);

/// What the user typed in the field `label`. If that is no number, the page says so. A label with "%" takes "5%".
std::optional<double> typedNumber(App& app, std::string_view label, const std::string& text);

/// A paragraph with a button on its right. Returns whether that was pressed.
bool textWithButton(std::string_view text, std::string_view button);

/// The engine's findings for one `step`.
void showFindings(const App& app, std::string_view step);

enum class Rerun { no, yes };

/// Edits the plan's setting at `pointer`, with the type, title and explanation that it was declared with.
/// Lists and mappings need an editor of their own, and are left out.
void planSetting(App& app, const std::string& pointer, Rerun rerun = Rerun::no);

void tickBox(std::string_view label, bool& ticked);

/// The name of the partition that colours the map, or "". For the recommended one, that of its source.
std::string partitionOnMap(const App& app);

/// The place of `name` in `names`, or 0 if it is not there.
int placeOf(const ui::Texts& names, const std::string& name);

}  // namespace cellproof::viewer
