#pragma once

#include <memory>
#include <string>
#include <vector>

#include "figure/volcano.hpp"
#include "viewer/json.hpp"

namespace cellproof::viewer {

struct App;

struct ConditionsView {
    enum Figure { volcano, proportions, map };

    bool showsGenes = false;  // Otherwise the columns.
    int figure = volcano;
    std::string type;
    std::string filter;
    std::string lastAttempt;

    // Derived from the type's rows, which are too many to go through in every frame.
    std::string derivedFrom;
    std::vector<Json> matchingRows;
    std::shared_ptr<const std::vector<Volcano::Gene>> volcanoGenes;
};

void conditionsPanel(App& app);
void conditionsCentre(App& app);

/// The choice of the condition, its two levels, the replicate and the donor.
void chooseConditionColumns(App& app);

/// Says why the plan's comparison cannot start: a column is missing or sealed.
void explainUnreadConditions(App& app);

}  // namespace cellproof::viewer
