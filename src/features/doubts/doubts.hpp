#pragma once

#include "study/feature.hpp"

namespace cellproof {

// Each doubt about a clustering, answered from the summary alone. Any part of that may be missing.

void doubtDepth(model::Summary& summary);
void doubtCount(model::Summary& summary);

/// Adds the findings of all doubts.
void addConclusions(model::Summary& summary);

/// By key. Empty until the key is open.
const Named<model::KeyScores>& scoresIn(const model::Summary& summary);

void conclude(model::Summary& summary, const std::string& step, const std::string& title, const std::string& text);

}  // namespace cellproof
