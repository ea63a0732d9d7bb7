#pragma once

#include "viewer/app.hpp"

/// What the engine made of the files, and the controls that overrule it.
namespace cellproof::viewer {

/// Asks the engine's question, if it has one. Returns whether it has.
bool askQuestion(App& app);

/// The samples and files, the notes on them, each guess with its control, and the knee plots.
void showWhatWasRead(App& app);

/// Says so if the cells do not fit in memory, with `offerSample`, or if only a sample of them is used.
void warnOfMemory(App& app);

/// A button that takes a sample which fits, if the cells do not.
void offerSample(App& app);

}  // namespace cellproof::viewer
