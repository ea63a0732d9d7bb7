#pragma once

#include <string>
#include <vector>

#include "figure/geometry.hpp"

namespace cellproof::viewer {

struct App;

/// k-means by hand.
struct KMeansGame {
    std::vector<Spot> centres;  // On the first two components.
    int rounds = 0;
    int draws = 0;
    bool running = false;  // It moves by itself until it ends.
    // Of the latest answer, which stays while a centre is dragged.
    std::vector<int> clusters;
    double inertia = 0;
    std::vector<double> endings;
};

/// The study remembers its lesson and page. This copy lets a page turn while the engine is busy.
struct LessonState {
    std::string name;
    int page = 0;
    KMeansGame game;
};

/// The text of the current page, above the centre. Returns whether the page also fills the centre.
bool lessonPanel(App& app);

/// Part of the start screen.
void lessonList(App& app);

void kmeansGame(App& app, int clusters);

}  // namespace cellproof::viewer
