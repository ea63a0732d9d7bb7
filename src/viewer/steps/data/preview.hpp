#pragma once

#include "viewer/app.hpp"

/// The parts of the Data step in which the user overrules the engine.
namespace cellproof::viewer {

/// Asks the engine's question, if it has one. Returns whether it has.
bool askQuestion(App& app);

/// Each guess with its control, and the knee plot of each unfiltered sample.
void showGuesses(App& app);

/// The memory needed, with `offerSample`.
void showMemory(App& app);

/// A button that takes a sample which fits, if the cells do not.
void offerSample(App& app);

}  // namespace cellproof::viewer
