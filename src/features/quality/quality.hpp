#pragma once

#include "features/reading/reading.hpp"
#include "refine/dying_cells.hpp"

namespace cellproof {

struct QualitySettings {
    static constexpr auto place = "/filter";
    Setting<std::optional<int>> minGenes{{},
                                         "Fewest genes in a cell",
                                         "From the data: a quarter of the median, and at most 100.",
                                         {.min = 0, .max = 100000, .empty = "From the data"}};
    Setting<std::optional<int>> minCounts{{},
                                          "Fewest counts in a cell",
                                          "From the data: a tenth of the median, and at most 200.",
                                          {.min = 0, .max = 1000000000, .empty = "From the data"}};
    Setting<std::optional<int>> maxGenes{{},
                                         "Most genes in a cell",
                                         "A limit removes large cell types along with doublets.",
                                         {.min = 1, .max = 1000000, .empty = "No limit"}};
    Setting<std::optional<int>> maxCounts{{},
                                          "Most counts in a cell",
                                          "A limit removes large cell types along with doublets.",
                                          {.min = 1, .max = 1000000000, .empty = "No limit"}};
    Setting<std::optional<double>> maxMitochondrial{{},
                                                    "Most mitochondrial (%)",
                                                    "From the data: five deviations above the median, and at least 10. "
                                                    "Healthy types that are rich in mitochondria stay.",
                                                    {.min = 0, .max = 100, .empty = "From the data"}};
};

struct MarkerGate {
    Setting<std::string> genes{"", {}};
    Setting<int> atLeast{1, {.min = 1, .max = 1000}};
    Setting<double> above{4, {.min = 0, .max = 20}};
    Setting<std::string> action{"keep", {.choices = "keep remove"}};
};

struct Removal {
    Setting<std::string> action{"remove", {.choices = "remove keep"}};
    Setting<std::string> description{"", {}};
    Setting<std::string> cells;
};

struct Removals {
    static constexpr auto place = "/filter";
    Setting<std::vector<Removal>> removals{
        {},
        "Cells that you removed",
        "Clusters and selections that you removed, or kept alone. Each holds its cells.",
        {.personal = true}};
};

struct FilterSettings {
    static constexpr auto place = "/filter";
    Setting<std::optional<double>> maxDoubletScore{{},
                                                   "Highest doublet score",
                                                   "Put it in the dip before the high scores, if there is one.",
                                                   {.min = 0, .max = 1, .empty = "No limit"}};
    Setting<std::vector<MarkerGate>> gates{
        {},
        "Marker gates",
        "Keep or remove the cells in which enough of some genes are above a value of log2(CPM + 1)."};
};

/// Which of the loaded cells pass the thresholds.
struct Quality : StageResult {
    struct Outcome {
        std::string setting;
        std::string measure;  // "genes", "total" or "mitochondrial".
        bool upper = false;
        std::vector<double> limits;  // For each group. Empty if there is no limit.
        std::vector<int> failing;    // Ascending.
        std::string reason;          // Such as "fewer than 100 genes".
    };

    std::vector<Outcome> outcomes;  // In the order in which they apply.
    LimitExceptions exceptions;     // The cells whose mitochondrial verdict is not that of their group's limit.
};

/// How much each cell looks like two. No threshold reaches it, so moving one does not score the cells again.
struct Doublets : StageResult {
    std::vector<float> scores;  // For each loaded cell, 0 where it has none. Empty if no cell has one.
};

/// Each kept cell's score, or none.
inline std::vector<float> doubletScoresOf(const Cells& cells, const Doublets* doublets) {
    return doublets == nullptr || doublets->scores.empty() ? std::vector<float>()
                                                           : selectFrom(doublets->scores, cells.places);
}

/// The loaded cells above the plan's limit, ascending. Only this makes the filter wait for the scores.
struct LikelyDoublets : StageResult {
    std::vector<int> cells;
};

struct FilterStep {
    std::string setting;       // Such as "/filter/gates/0".
    std::string reason;        // Completes "cells with".
    std::vector<int> removed;  // Of the cells that the steps before it left.
};

/// Cells that are narrowed down, step by step.
struct CellSelection {
    explicit CellSelection(int count) : cells(allPlaces(count)) {}

    std::vector<int> cells;  // Ascending.
    std::vector<FilterStep> steps;
    std::vector<std::string> notes;

    void remove(const std::string& setting, const std::function<bool(int cell)>& unwanted, std::string reason = {});
};

struct KeptCells : Cells {
    std::vector<FilterStep> steps;

    /// Whether they come from a stored study, and today's rules would keep others.
    bool ofEarlierRules() const { return steps.back().setting == "/filter"; }

    /// Fills in all but `steps` with the cells that no step removed.
    void takeRemaining(const Loaded& loaded);
};

/// Notes the genes that the data lack. A gate without names does nothing. `setting` is where the gates are in the plan.
/// Throws InputError if the data have too few of a gate's genes for it to keep any cell.
void applyGates(std::span<const MarkerGate> gates, const std::string& setting, const Source& source,
                const CountMatrix& counts, CellSelection& selection, const Task& task);

/// In order: empty cells, quality thresholds, doublets, gates, removals.
KeptCells filterCells(const Source& source, const FilterSettings& settings, const Removals& removals,
                      const Loaded& loaded, const Quality& quality, const LikelyDoublets* doublets, const Task& task);

/// The cells that version 1 of saved work had kept, where today's filter keeps others.
std::optional<KeptCells> recoverKeptCells(const Json& saved, const Study& study, const Loaded& loaded,
                                          const Task& task);

/// Version 1 knows its kept cells by their components alone, so what came before those is computed again.
void dropRecordsOfUnknownCells(SavedCheck& check);

void addLimits(Catalogue& catalogue);
void addFilterTexts(Catalogue& catalogue);
void addFlags(Catalogue& catalogue);

}  // namespace cellproof
