#pragma once

#include "cluster/placement.hpp"
#include "features/genes/genes.hpp"
#include "prep/pca.hpp"

namespace cellproof {

struct PcaSettings {
    static constexpr auto place = "/pca";
    Setting<int> components{
        50, "Components", "The main directions of variation, on which cells are compared.", {.min = 1, .max = 200}};
    Setting<bool> antibodies{
        true, "Use antibodies", "Antibodies join the components, each by how much signal it has.", {.older = "false"}};
};

/// How the other cells follow those of the sketch.
struct Placed : StageResult {
    Placement placement;
};

inline Placement placementOf(const Placed* placed) {
    return placed != nullptr ? placed->placement : Placement();
}

/// For `Stage::cost`: how many cells the clusters and maps are learnt on.
double sketchedCells(const Workload& size);

void addSketch(Catalogue& catalogue);

/// The plan's batches among some cells. Cells without a value form one more batch, and a cell that is alone in its
/// batch is unassigned.
struct Batches {
    Partition partition;
    std::vector<std::string> names;
    std::vector<std::string> notes;
};

inline constexpr int mostBatches = 500;

struct BatchSettings {
    static constexpr auto place = "/batches";
    ColumnSetting<> column{
        {},
        "Batch column",
        "Harmony removes the differences between its values. It cannot be a key.",
        {.empty = "None",
         .shapesClusters = true,
         .whenSealed = "cannot be the batch while it is the key or gives the key away: correcting would let the answer "
                       "shape the clusters. Choose another batch or another key, or go without one of them."}};
    Setting<bool> decide{
        true,
        "Integrate samples if they need it",
        "Without a batch column, the samples are corrected for if cells of every kind fall apart by them.",
        {.older = "false"}};

    bool decides() const { return decide() && !column(); }
};

struct HarmonySettings {
    static constexpr auto place = "/batches";
    Setting<double> diversity{
        2, "Push to mix", "Harmony's theta. Higher mixes more, and can merge different types.", {.min = 0, .max = 5}};
    Setting<int> rounds{10, "Harmony rounds", "How often cells are grouped and moved.", {.min = 1, .max = 50}};
};

/// Whether the cells are corrected, and for what.
struct Integration : StageResult {
    bool corrects = false;
    std::string reason;  // Empty if the plan names the batch.
    Annotation column;   // With a batch for each cell of the input.
    Texts sources;       // The columns that it was made from.

    void take(const BatchSettings& settings, const Units& units);
    std::string inWords() const { return listOf(listFrom(sources, inQuotes)); }
    /// `origin` has each cell's place in the input. Throws InputError if there are too many batches.
    Batches batchesOf(std::span<const int> origin) const;
    /// Applies the correction, if there is one, to the scores of these cells.
    Points correct(Points scores, std::span<const int> origin, const HarmonySettings& settings, const Seeds& seeds,
                   Texts& notes, const Task& task) const;
};

bool correctsBatches(const Study& study);

/// The principal components, as `points`. With a batch they are corrected, but the loadings and variances are not.
struct Components : Space {
    Points loadings;
    std::vector<double> variance, varianceRatio;
    Texts antibodies;  // One for each of `antibodyAxes`.
    bool followLoadings =
        false;                 // Then saved work leaves the points out: those of millions of cells would not fit twice.
    double antibodyShare = 0;  // Of the space's variance.
};

/// The places of the antibodies that are neither hashtags nor controls.
std::vector<int> proteinAntibodies(const Source& source);
/// Appends the antibodies that have any signal.
void addAntibodyAxes(Components& components, const Source& source, const Cells& cells, const Task& task);
void addAntibodyTexts(Catalogue& catalogue);

/// Those before correction. Without a batch there are none.
struct RawComponents : StageResult {
    Components uncorrected;
};

void addIntegration(Catalogue& catalogue);
void addCorrectionTexts(Catalogue& catalogue);

}  // namespace cellproof
