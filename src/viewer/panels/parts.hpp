#pragma once

#include "viewer/app.hpp"
#include "viewer/ui/widgets.hpp"

/// Pieces that several panels use.
namespace cellproof::viewer {

/// The engine's findings for one `step` of docs/engine.md.
void showFindings(const App& app, std::string_view step);

void showNotes(const Json& notes, ui::Tone tone);

/// Edits the plan's setting at `pointer`, with the type, title and explanation that assets/settings.json gives it.
/// Lists and mappings need an editor of their own, and are left out.
void planSetting(App& app, const std::string& pointer);

/// The name of the partition that colours the map, or "". For the recommended one, that of its source.
std::string partitionOnMap(const App& app);

/// The place of `name` in `names`, or 0 if it is not there.
int placeOf(const ui::Texts& names, const std::string& name);

}  // namespace cellproof::viewer
