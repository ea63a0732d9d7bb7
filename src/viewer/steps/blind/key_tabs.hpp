#pragma once

#include "viewer/widgets/parts.hpp"

/// The tabs of the Key step, once the key is open.
namespace cellproof::viewer {

void scoresTab(App& app, const std::string& key);
void countsTab(App& app, const std::string& key);
void labelsTab(App& app, const std::string& key);
void nameScoresTab(App& app, const std::string& key);
void predictionsTab(App& app, const std::string& key);
void oddResultsTab(App& app, const std::string& key);

void showScoredPartition(App& app, const std::string& partition);

/// A list of the reported partitions, which also colours the map. Returns the name of the one shown.
std::string choosePartition(App& app);

}  // namespace cellproof::viewer
