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

    /// The columns that nothing before the freeze may use or show: the keys' under any name and, with `fromSample`, all
    /// that would give the sample away.
    std::vector<std::string> sealedColumns;
};

/// Throws InputError if the plan's batch is among the sealed columns.
Keys sealKeys(const Survey& survey, const Plan& plan);

/// Whether the column differs between samples but never within one, as those of a sample sheet do.
bool followsSample(const Annotation& column, const Survey& survey);

inline constexpr int mostBatches = 500;

/// By its name, or because it follows the sample.
bool looksLikeBatch(const Annotation& column, const Survey& survey);

/// The sample, then the annotations.
std::vector<const Annotation*> columnsOf(const Survey& survey);

/// Throws InputError, which lists the columns, if there is none of this name.
const Annotation& columnNamed(const Survey& survey, const std::string& name);

}  // namespace cellproof
