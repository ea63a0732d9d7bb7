#pragma once

#include <string>
#include <string_view>

#include "viewer/app.hpp"

namespace cellproof::viewer {

void offerSharedPage(App& app);
void offerFiles(App& app);
void findingsPanel(App& app);

/// Call before each frame. A shared page opens where its author was before the Share step.
void rememberAuthorsPlace(App& app);

/// A line that the user opens and closes. Returns whether it was pressed.
bool foldedLine(std::string_view label, bool open);

// Inside a shared page: overview.cpp

void overviewPanel(App& app);

/// Takes back a colouring that the page lacks, and says so. Grey cells would pass for cells without the gene.
void refuseMissingColouring(App& app);

}  // namespace cellproof::viewer
