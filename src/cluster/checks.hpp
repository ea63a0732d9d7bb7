#pragma once

#include <string>

#include "base/points.hpp"

namespace cellproof {

// Each throws InputError. `setting` starts the message, as in "The radius".

void requireFinite(const Points& points);
void requireAtLeast(const std::string& setting, int value, int least);
void requirePositive(const std::string& setting, double value);
void requireAtMostPoints(const std::string& method, const Points& points, int most);

}  // namespace cellproof
