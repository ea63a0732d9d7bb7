#pragma once

#include <vector>

#include "figure/geometry.hpp"
#include "viewer/json.hpp"

namespace cellproof::viewer {

struct App;

/// k-means by hand.
struct KMeansGame {
    std::vector<Spot> centres;  // On the first two components.
    int rounds = 0;
    int draws = 0;
    Json step;  // The latest answer, which stays while a centre is dragged.
    std::vector<double> endings;
};

/// Apart from `View`, so that opening the lesson's cells does not end it.
struct LessonState {
    int start = 0;  // Which start of a lesson this belongs to.
    int page = -1;  // None until the first is shown.
    KMeansGame game;
};

/// The text of the current page, above the centre. Returns whether the page also fills the centre.
bool lessonPanel(App& app);

/// Part of the start screen.
void lessonList(App& app);

void kmeansGame(App& app, int clusters);

}  // namespace cellproof::viewer
