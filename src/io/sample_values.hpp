#pragma once

#include <span>

#include "io/opened_sample.hpp"

namespace cellproof {

/// Looks at a few of the sample's values.
ValueEvidence judgeValues(const SampleSurvey& sample, const Task& task);

/// Makes the guesses "values" and "log-base" from what that found, and sets `survey.values` and `survey.logBase`.
/// Throws InputError if the samples are of different kinds and the user has named none.
void settleValues(std::span<const OpenedSample> samples, const Choices& choices, Survey& survey);

/// base^value − 1 for each value. Throws InputError if one is too large to be a logarithm.
CountMatrix withoutLogarithm(const CountMatrix& logged, double base, const Task& task);

}  // namespace cellproof
