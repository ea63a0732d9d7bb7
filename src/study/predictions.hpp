#pragma once

#include <string>
#include <vector>

#include "score/contingency.hpp"
#include "study/json.hpp"

/// A prediction is an item of the plan's `/predictions`.
namespace cellproof {

std::string predictionText(const Json& prediction);

/// `{text, outcome, detail}`, with `value` and `against` if it could be tested. `labels` name the table's rows.
Json testPrediction(const Json& prediction, const Contingency& table, const std::vector<std::string>& labels);

Json untestablePrediction(const Json& prediction, const std::string& reason);

}  // namespace cellproof
