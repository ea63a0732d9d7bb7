#pragma once

#include <span>
#include <string>
#include <vector>

#include "markers/moderated_test.hpp"

namespace cellproof {

class Study;

/// A sample with fewer cells, in all or of one type, is left out of that comparison.
inline constexpr int fewestSampleCells = 10;

/// One replicate: the cells of a sample or, with a donor column, of one donor in one condition.
struct ConditionSample {
    std::string name;
    bool treated = false;
    int source = 0;  // Its level in the replicate or donor column. The two halves of a pair share it.
    int cells = 0;
};

struct Experiment {
    std::string control;
    std::string treated;
    bool paired = false;
    std::vector<ConditionSample> samples;  // The controls, then the treated, each by source.
    std::vector<std::string> remarks;      // What was assumed or set aside, as sentences.
};

/// The samples that can take part in one comparison.
struct UsableSamples {
    Design design;
    std::vector<int> used;  // In the design's order.
    std::string leftOut;    // Names the others and says why, or is empty.
    std::string whyNoTest;  // Empty if the design is replicated.

    bool comparable() const { return design.controls > 0 && design.treated > 0; }
};

/// Whether the plan names a condition, and the columns that the comparison reads exist and are not sealed.
bool conditionsReadable(const Study& study);

/// Fills `sampleOf` with each kept cell's place in `samples`, or `unassigned`.
/// Throws InputError, with the way out, if the columns describe no experiment.
Experiment experimentOf(const Study& study, std::vector<int>& sampleOf);

/// `cells` has a number for each sample of the experiment.
UsableSamples usableSamples(const Experiment& experiment, std::span<const int> cells);

}  // namespace cellproof
