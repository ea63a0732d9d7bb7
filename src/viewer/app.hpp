#pragma once

#include <map>
#include <string>

#include "viewer/engine.hpp"
#include "viewer/map/map_view.hpp"
#include "viewer/panels/batches.hpp"
#include "viewer/panels/conditions.hpp"
#include "viewer/panels/explore.hpp"
#include "viewer/panels/findings.hpp"
#include "viewer/panels/genes.hpp"
#include "viewer/panels/groups.hpp"
#include "viewer/panels/heatmap.hpp"
#include "viewer/panels/key.hpp"
#include "viewer/panels/lesson.hpp"
#include "viewer/panels/markers.hpp"
#include "viewer/panels/methods.hpp"
#include "viewer/panels/names.hpp"
#include "viewer/panels/plan.hpp"
#include "viewer/panels/quality.hpp"
#include "viewer/panels/select.hpp"
#include "viewer/panels/share.hpp"
#include "viewer/panels/stability.hpp"
#include "viewer/panels/sweep.hpp"

namespace cellproof::viewer {

/// What the user has chosen to look at. A name that no longer exists falls back to the first that does.
struct View {
    std::string step = "Data";
    std::string map;        // The query of the map that the user asked for, if any.
    std::string colouring;  // The query that colours the map.
    SweepView sweep;
    StabilityView stability;
    MarkersView markers;
    NamesView names;
    KeyView key;
    FindingsView findings;
    PlanView plan;
    GenesView genes;
    MethodsView methods;
    HeatmapView heatmap;
    QualityView quality;
    BatchesView batches;
    SelectView select;
    ExploreView explore;
    ConditionsView conditions;
    GroupsView groups;
    ShareView share;
    std::string problem;  // A refusal that is the viewer's own, shown like the engine's errors.
};

/// All state. Panels are functions that draw it and keep none of their own.
struct App {
    Engine engine;
    View view;
    MapView map;
    LessonState lesson;
    std::map<std::string, Json> page;  // What the page has published, by topic.
};

/// Draws the whole window.
void drawApp(App& app);

/// Takes in the engine's state, and moves to the step that the change calls for.
void receiveState(App& app, Json state);

}  // namespace cellproof::viewer
