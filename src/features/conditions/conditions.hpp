#pragma once

#include "features/types/types.hpp"
#include "markers/treatment.hpp"

namespace cellproof {

struct ConditionSettings {
    static constexpr auto place = "/conditions";
    ColumnSetting<> column{{},
                           "Condition",
                           "The column that says which cells were treated.",
                           {.empty = "None", .personal = true, .guessed = ColumnRole::condition}};
    Setting<std::optional<std::string>> control{
        {}, "Control", "The condition that changes are measured from.", {.empty = "From the names", .personal = true}};
    Setting<std::optional<std::string>> treated{
        {},
        "Treated",
        "A positive fold change means more in this condition. Without one, each "
        "other condition is compared with the control.",
        {.empty = "From the names", .personal = true}};
    ColumnSetting<std::string> replicate{"sample",
                                         "Replicate",
                                         "The column that names each independent animal, person or culture.",
                                         {.personal = true, .yieldsTo = "/conditions/donor"}};
    ColumnSetting<> donor{
        {},
        "Donor",
        "Pairs each donor's treated cells with the same donor's controls.",
        {.empty = "None", .personal = true, .yieldsTo = "/conditions/replicate", .guessed = ColumnRole::donor}};
    ColumnSetting<> covariate{
        {},
        "Covariate",
        "A further column whose groups differ, such as batch or sex. The comparison allows for it.",
        {.empty = "None", .personal = true}};

    /// The column of the replicates, which a donor replaces.
    std::string sourceName() const { return donor().value_or(replicate()); }
    const Annotation* source() const { return donor() ? donor.column : replicate.column; }
};

/// For `Stage::wanted`. The comparison waits while a column that it reads is sealed or missing.
bool comparesConditions(const Study& study);

/// What an adjusted p must be below for a change to be reported.
inline constexpr double errorRate = .05;

/// A sample with fewer cells, in all or of one type, is left out of that comparison.
inline constexpr int fewestSampleCells = 10;

/// One replicate: the cells of a sample or, with a donor column, of one donor in one condition.
struct ConditionSample {
    std::string name;
    bool treated = false;
    int source = 0;  // Its level in the replicate or donor column. The two halves of a pair share it.
    int cells = 0;
    int covariate = 0;  // Its level in that column.
};

struct Experiment {
    std::string control;
    std::string treated;
    bool paired = false;
    std::string covariate;                 // The column's name, or empty.
    std::vector<ConditionSample> samples;  // The controls, then the treated, each by source.
    std::vector<std::string> remarks;      // What was assumed or set aside, as sentences.
};

/// The samples that can take part in one comparison.
struct UsableSamples {
    Design design;
    std::vector<int> used;  // In the design's order.
    std::string leftOut;    // Names the others and says why, or is empty.
    std::string whyNoTest;  // Empty if the design is replicated.
    bool confounded = false;

    bool comparable() const { return design.controls > 0 && design.treated > 0 && !confounded; }
};

/// Of the condition's column.
struct ComparedLevels {
    int control = 0;
    std::vector<int> treated;
};

/// Throws InputError, with the way out, if the settings and the names do not tell.
ComparedLevels comparedLevels(const ConditionSettings& settings);

/// Fills `sampleOf` with each kept cell's place in `samples`, or `unassigned`.
/// Throws InputError, with the way out, if the columns describe no experiment.
Experiment experimentOf(const ConditionSettings& settings, const Cells& kept, int control, int treated,
                        std::vector<int>& sampleOf);

/// `cells` has a number for each sample of the experiment.
UsableSamples usableSamples(const Experiment& experiment, std::span<const int> cells);

/// The place of the one condition whose name marks it as the control, such as "PBS", "pre", "day 0" or "untreated".
/// Nothing if none does or several do: their order never decides.
std::optional<int> controlAmong(std::span<const std::string> conditions);

/// The cell type of each current cluster: its name or, without one, its number.
Texts typesOfClusters(const Partitions& partitions, const Names* names);

/// The symbols of the first genes, at `most`.
std::string firstSymbols(const Source& source, std::span<const int> genes, std::size_t most,
                         const char* separator = ", ");

/// One condition against the control, in each cell type.
struct Contrast {
    struct CellType {
        std::string name;
        std::vector<int> cells;  // By sample.
        UsableSamples samples;
        std::vector<GeneEffect> genes;  // The clearest first.
        std::string whyNoTest;          // Empty if the genes have p-values.
        Effect proportion;

        /// The genes that pass: those that go up for a `sign` of 1, down for −1, and either way for 0.
        std::vector<int> changed(int sign = 0) const;
    };

    Experiment experiment;
    UsableSamples wholeSamples;   // Those of the proportions.
    std::vector<CellType> types;  // The same in every contrast.

    std::string title() const { return inQuotes(experiment.treated) + " against " + inQuotes(experiment.control); }
    std::vector<int> testedTypes() const {
        return placesWhere(types.size(), [&](int type) { return types[type].whyNoTest.empty(); });
    }
};

struct Conditions : StageResult {
    std::vector<Contrast> contrasts;
    Texts refusals;  // Why the others were not made. There is one at least if there is no contrast.

    /// Of "CONTRAST/TYPE" in a query. Throws InputError if there is no such type.
    std::pair<int, int> placesIn(std::string_view text) const;
};

void addConditionOverview(Catalogue& catalogue);
void addConditionTexts(Catalogue& catalogue);

}  // namespace cellproof
