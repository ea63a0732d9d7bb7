#pragma once

#include <string>

#include "io/input.hpp"
#include "study/plan.hpp"

namespace cellproof {

// The experiment's design: which columns are the sample, the donor and the condition. It is guessed on reading and
// written into the plan, so it is frozen and stored with the study, and no later guess can change a result.

/// The annotation that the plan takes the samples from. Null if each file is a sample, or the input lacks it.
const Annotation* sampleSource(const Survey& survey, const Plan& plan);

/// Throws InputError if the plan takes the samples from a column that is missing or cannot name them.
void requireSampleSource(const Survey& survey, const Plan& plan);

/// Each cell's sample under this plan.
Annotation samplesOfCells(const Survey& survey, const Plan& plan);

/// Guesses the parts of the design that the plan leaves open, from the annotations from place `firstNew` on.
/// `withSample` is false where results that depend on the samples are to stay.
Plan withGuessedDesign(Plan plan, const Survey& survey, std::size_t firstNew, bool withSample);

/// The state's `input.design`.
Json describeDesign(const Survey& survey, const Plan& plan);

/// The design with the flags that change it. Empty if the files are the samples and there is nothing else to it.
std::string designSentence(const Survey& survey, const Plan& plan);

}  // namespace cellproof
