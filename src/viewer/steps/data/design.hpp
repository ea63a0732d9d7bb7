#pragma once

#include "viewer/app.hpp"
#include "viewer/widgets/widgets.hpp"

namespace cellproof::viewer {

/// Edits a text setting by choosing among `options`, and runs the study again. `inferred` is what the engine takes
/// while the setting is empty. Returns whether it changed.
bool chooseText(App& app, const std::string& pointer, ui::Texts options, const std::string& inferred = "");

/// Also forgets which of the old column's values were compared.
void chooseCondition(App& app);

/// The columns that are the sample, the donor and the condition, if the input has any to choose from.
void chooseDesign(App& app);

/// The species and the tissue, with the atlas's guesses.
void chooseOrigin(App& app);

}  // namespace cellproof::viewer
