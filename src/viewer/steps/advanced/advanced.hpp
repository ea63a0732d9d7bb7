#pragma once

#include "viewer/shell/steps.hpp"

namespace cellproof::viewer {

// The parts that a plan can bring forward, as tabs for the Clusters step. Each is shown if the clusters rest on it.
Tab plannedSweepTab();
Tab plannedSplitsTab();
Tab plannedMethodsTab();

void planPanel(App& app);
void allSettingsPanel(App& app);
void genesPanel(App& app);
void gatesPanel(App& app);
/// ICIM's tree, and the genes of the split that colours the map.
void splitsPanel(App& app);
void sweepPanel(App& app);
/// The evidence for each split of the clusters that the counts support.
void showSupportedLevels(App& app, const model::Supported& supported);
void stabilityPanel(App& app);

struct PlannedGeneSource {
    static constexpr auto place = "/genes";
    std::string source;
};

struct PlannedCourse {
    static constexpr auto place = "";
    std::string recommended;
    std::optional<std::string> until;
};

/// Edits the list of marker gates at `pointer`.
void editGates(App& app, const std::string& pointer);

/// Each setting's rule by its pointer, in the plan's order. Empty until they have arrived.
const Named<model::SettingRule>& settingRules(Engine& engine);

/// What was clamped or set aside.
void showStudyNotes(const Engine& engine);

}  // namespace cellproof::viewer
