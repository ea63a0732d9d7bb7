#pragma once

#include "io/input.hpp"
#include "model/state.hpp"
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

/// The column that the plan has in this role.
std::optional<std::string> columnInRole(const Plan& plan, ColumnRole role);

/// The design with the flags that change it. Empty if the files are the samples and there is nothing else to it.
std::string designSentence(const Survey& survey, const Plan& plan);

model::Input::Design describeDesign(const Survey& survey, const Plan& plan);

/// The sample, then the annotations.
std::vector<const Annotation*> columnsOf(const Survey& survey);

/// Those, without the input's own column `sample` if it is what the samples are.
std::vector<const Annotation*> listedColumns(const Survey& survey);

/// Whether two cells of one group have different values. Those without a value do not count.
bool variesWithin(const Annotation& column, const Annotation& groups);

/// Whether the column differs between samples but never within one, as those of a sample sheet do.
bool followsSample(const Annotation& column, const Survey& survey);

}  // namespace cellproof
