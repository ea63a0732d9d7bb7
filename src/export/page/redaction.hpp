#pragma once

#include <set>

#include "model/state.hpp"
#include "study/study.hpp"

namespace cellproof {

/// The OPTIONS of `share/recording/OPTIONS`: what the author lets into a shared page, and the view that it opens on.
struct Disclosure {
    bool barcodes = false;
    bool annotations = true;  // Those that the analysis used, and the names of the files and samples.
    Texts columns;            // Further ones that the author picks.
    bool labels = true;       // Applies to an open key.
    bool exercise = false;    // Applies to a sealed key.
    std::size_t budget = 0;   // In bytes.
    model::Shared::View view;
};

/// A study with the same results, but an input and a plan that lack what was left out. Every text of a shared page is
/// made from it, so none can tell more than it knows.
struct RedactedStudy {
    Study study;
    bool barcodes = false;
    std::set<std::string> withheldColumns;  // Those that the study still has, but whose cells must not be recorded.
    bool scriptTells = false;               // analysis.py would list each cell's value in one of them.
    Texts usedColumns;                      // Those of them that stay because the results were computed from them.
};

/// The columns that the analysis did not use, which go in only if the author picks them.
std::vector<std::string> optionalColumns(const Study& study);

/// Throws InputError if the author picks a column that is not there.
RedactedStudy redact(const Study& study, const Disclosure& disclosure);

}  // namespace cellproof
