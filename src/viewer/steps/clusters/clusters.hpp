#pragma once

#include "viewer/steps/clusters/cluster_parts.hpp"

namespace cellproof::viewer {

void editingPanel(App& app);
void editingCentre(App& app);
void integrationPanel(App& app);
void integrationCentre(App& app);
void omittedGenesPanel(App& app);
void continuumPanel(App& app);
void continuumCentre(App& app);

/// The buttons for coarser and finer clusters.
void chooseClusterDetail(App& app);
/// The user's edits, the latest first, with the subtypes of a reclustering.
void listClusterEdits(App& app);

}  // namespace cellproof::viewer
