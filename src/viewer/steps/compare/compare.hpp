#pragma once

#include "model/comparison.hpp"
#include "viewer/app.hpp"

namespace cellproof::viewer {

void conditionsPanel(App& app);
void conditionsCentre(App& app);
void allTypesPanel(App& app);
void allTypesCentre(App& app);
void proportionsPanel(App& app);
void proportionsCentre(App& app);
void selectionsPanel(App& app);

/// The choice of the condition, its levels, the replicate and the donor, and why they give no comparison yet.
void chooseConditionColumns(App& app);

/// The comparison and the cell type that the user chose.
struct Compared {
    const model::Conditions* conditions = nullptr;  // Null if there is none.
    int comparison = 0;
    int type = 0;

    std::string query(const std::string& topic) const {
        return topic + "/" + std::to_string(comparison) + "/" + std::to_string(type);
    }
};

Compared comparedNow(const Engine& engine);
/// A list of the treated conditions, if there are several.
void chooseComparison(App& app);
/// The built-in gene sets, or those of the user's GMT file.
void chooseGeneSets(App& app);
/// Makes these the study's gene list, and goes to Plots.
void plotGenes(App& app, const Texts& genes);

}  // namespace cellproof::viewer
