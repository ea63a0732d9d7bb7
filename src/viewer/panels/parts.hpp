#pragma once

#include "viewer/app.hpp"
#include "viewer/ui/widgets.hpp"

/// Pieces that several panels use.
namespace cellproof::viewer {

/// The engine's findings for one `step` of docs/engine.md.
void showFindings(const App& app, std::string_view step);

void showNotes(const Json& notes, ui::Tone tone);

/// Edits the number at `pointer` in the plan. With `whenEmpty`, which says what that means, it may be left empty.
void planNumber(App& app, const std::string& pointer, ui::Setting setting, std::string_view whenEmpty = {});

/// The place of `name` in `names`, or 0 if it is not there.
int placeOf(const ui::Texts& names, const std::string& name);

}  // namespace cellproof::viewer
