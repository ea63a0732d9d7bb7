#pragma once

#include <string>
#include <vector>

#include "io/input.hpp"
#include "key/sealed_key.hpp"
#include "study/plan.hpp"

namespace cellproof {

/// The plan's keys, with a label for each cell of the survey.
struct Keys {
    std::vector<SealedKey> sealed;
    std::vector<std::string> refusals;  // Why each other key of the plan does not fit this input.
    bool fromSample = false;            // Then nothing before the freeze may work per sample, or show one.
};

Keys sealKeys(const Survey& survey, const Plan& plan);

/// The sample, then the annotations.
std::vector<const Annotation*> columnsOf(const Survey& survey);

/// Throws InputError, which lists the columns, if there is none of this name.
const Annotation& columnNamed(const Survey& survey, const std::string& name);

}  // namespace cellproof
