#pragma once

#include <span>

#include "io/pooling.hpp"

namespace cellproof {

/// Makes the guess "values" from a few values of each sample, and sets `survey.values` and `survey.logBase`.
/// Throws InputError if the samples are of different kinds and the user has named none.
void judgeValues(std::span<const NamedSample> samples, const Choices& choices, Survey& survey, const Task& task);

/// base^value − 1 for each value. Throws InputError if one is too large to be a logarithm.
CountMatrix withoutLogarithm(const CountMatrix& logged, double base, const Task& task);

}  // namespace cellproof
