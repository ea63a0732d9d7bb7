#pragma once

#include "model/state.hpp"
#include "study/feature.hpp"

namespace cellproof {

// Each of these walks the features through the catalogue, and knows none by name.

void addTables(Catalogue& catalogue);
void addTexts(Catalogue& catalogue);
void addReport(Catalogue& catalogue);
void addSharing(Catalogue& catalogue);

/// The reported partitions, then the features' own columns.
Tables tablesOf(const Study& study);

/// The stages that have run, with the values that they used. The references are sorted.
MethodsText methodsOf(const Study& study, const model::Summary& summary);

/// The name that the user gave the study, or else that of its files.
std::string titleOf(const Study& study);

/// An `article` with its style.
std::string reportFragment(const Study& study);

model::Guess describeGuess(const Guess& guess);

/// The parts of the state that follow from the study alone.
model::State stateOf(const Study& study);

}  // namespace cellproof
