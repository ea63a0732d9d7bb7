#pragma once

#include "study/plan.hpp"

namespace cellproof {

/// A `part` for this sees each new plan, which the study has by then. It may throw InputError to refuse the plan, or
/// change `after` so that its own settings follow others.
struct PlanChange {
    const Plan& before;
    Plan after;
    bool byHand = false;  // A person set one thing, whereas a whole plan may have been written for other cells.

    bool changes(const std::string& setting) const { return before.at(setting) != after.at(setting); }
};

}  // namespace cellproof
