#pragma once

#include "viewer/widgets/parts.hpp"

namespace cellproof::viewer {

void predictionsPanel(App& app);
/// Freezing and opening the key, and saving or checking the record.
void freezePanel(App& app);
void scoresPanel(App& app);
void labelsPanel(App& app);
void nameScoresPanel(App& app);
void oddResultsPanel(App& app);

/// Tells the user, on whichever step they are, that their change has ended the freeze.
void announceDiscardedFreeze(App& app);

// What the panels share.

void editKeys(App& app);

/// The key that the panels are about, once it is open.
struct Scored {
    std::string key;
    const model::KeyScores& scores;
};

/// Lets the user choose among several keys. Without scores it says why, and gives nothing.
std::optional<Scored> chooseScoredKey(App& app);
void scoreAgainst(App& app, const std::string& key);

/// A list of the scored partitions, which also colours the map. Returns the name of the one shown.
std::string chooseScoredPartition(App& app, const model::KeyScores& scores);
void showScoredPartition(App& app, const std::string& partition);

/// Which of `names` colours the map, itself or as its source.
std::optional<int> placeOnMap(const App& app, const Texts& names);

/// Those that were scored, without any that is a copy of another.
Texts distinctPartitions(const model::Summary& summary, const model::KeyScores& scores);

}  // namespace cellproof::viewer
