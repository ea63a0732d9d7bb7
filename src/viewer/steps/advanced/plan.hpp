#pragma once

#include <string>
#include <vector>

namespace cellproof::viewer {

struct App;

/// The form for a new prediction. Numbers are places in its lists.
struct PredictionDraft {
    bool open = false;
    int measure = 0;
    int key = 0;
    int relation = 0;
    int partition = 0;
    double value = 0.8;
    std::vector<std::string> labels;
    std::vector<std::string> otherLabels;
};

struct PlanView {
    static constexpr int predictionsTab = 2;
    int tab = 0;
    int editedKey = -1;
    PredictionDraft prediction;
};

void planPanel(App& app);
void planKeysTab(App& app);
void planPredictionsTab(App& app);

}  // namespace cellproof::viewer
