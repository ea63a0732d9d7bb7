#pragma once

#include <map>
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

    /// How much of a key each column tells. A copy has the key's groups under any name, merges them or splits them,
    /// or, with `fromSample`, gives the sample away. No copy may shape the clusters.
    std::map<std::string, double> likeness;
    static constexpr double copy = 1, nearCopy = 0.8;
    std::vector<std::string> columnsAsLike(double least) const;

    std::vector<std::string> sealedColumns;  // The near copies, which nothing may show before the key is open.
};

/// Throws InputError if the plan's batch is a copy of a key.
Keys sealKeys(const Survey& survey, const Plan& plan);

/// Whether the column differs between samples but never within one, as those of a sample sheet do.
bool followsSample(const Annotation& column, const Survey& survey);

inline constexpr int mostBatches = 500;

/// By its name, or because it follows the sample.
bool looksLikeBatch(const Annotation& column, const Survey& survey);

/// The sample, then the annotations.
std::vector<const Annotation*> columnsOf(const Survey& survey);

/// Whether this is the input's own column `sample`, and the samples are taken from it, so that it need not be listed.
bool repeatsSample(const Annotation& column, const Survey& survey);

/// Throws InputError, which lists the columns, if there is none of this name.
const Annotation& columnNamed(const Survey& survey, const std::string& name);

}  // namespace cellproof
