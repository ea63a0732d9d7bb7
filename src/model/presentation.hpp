#pragma once

#include "model/json.hpp"

namespace cellproof::model {

/// How the user wants the study shown. It is saved and shared with the study, and is no part of the plan.
struct Presentation {
    std::string name;            // Of the study. Empty for that of its files.
    Texts genes;                 // For the plots. Empty for the best markers.
    Texts order;                 // Cell types and other groups, by name. Those not listed follow.
    Named<std::string> colours;  // As #rrggbb, by a group's name.
    Named<std::string> titles;   // By a figure's name.
    bool pooled = true;          // Whether the clusters of one cell type are one group in the plots.
    std::string groupedBy;       // The query of a column that takes the place of the cell types in the plots of genes.
    std::string violinsOf;       // The query of a measure that the violins show in place of the genes.
    std::string splitBy;         // The query of the column that divides violins and maps.
    std::string composedBy;      // The query of the column that composition sets against the cell types.
    bool typesAsBars = false;    // In the composition.
    std::string comparedType;    // The cell type that Compare shows.
    std::string comparedCondition;
    std::string lesson;  // The guided lesson that the study belongs to, if any.
    int lessonPage = 0;
};

}  // namespace cellproof::model
