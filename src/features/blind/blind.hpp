#pragma once

#include "features/types/types.hpp"
#include "score/contingency.hpp"

namespace cellproof {

struct Prediction {
    Setting<std::string> measure{Rule{.choices = "recovery purity overlap pair resolved"}};
    Setting<Texts> labels;
    Setting<std::string> is{"at_least", {.choices = "at_least at_most"}};
    Setting<std::optional<double>> value{Rule{.min = -1, .max = 1, .empty = "The same measure of other labels"}};
    Setting<Texts> otherLabels{{}, {}};
    Setting<std::optional<std::string>> key{Rule{.empty = "The first"}};
    Setting<std::optional<std::string>> partition{Rule{.empty = "The told k, or else the recommended"}};
    Setting<std::string> ifItFails{"", {}};

    std::string text() const;
    /// Empty if clusters can be tested against it, under a key with these labels.
    std::string whyImpossible(const Texts& names) const;
    /// `names` are those of the table's rows.
    model::TestedPrediction test(const Contingency& table, const Texts& names) const;
    model::TestedPrediction untestable(const std::string& reason) const { return {text(), "not_testable", reason}; }
};

struct Predictions {
    static constexpr auto place = "";
    Setting<std::vector<Prediction>> predictions{{},
                                                 "Predictions",
                                                 "What you expect, written down before the key opens.",
                                                 {.personal = true, .quotesLabels = true}};
};

struct ScoringSettings {
    static constexpr auto place = "/scoring";
    Setting<int> permutations{1000,
                              "Label shuffles",
                              "How often the labels are shuffled to see what chance alone scores.",
                              {.min = 100, .max = 100000}};
    Setting<int> resamples{1000,
                           "Bootstrap resamples",
                           "How often the cells are redrawn to give each score its interval.",
                           {.min = 100, .max = 100000}};
};

/// The opened keys, and how well each partition agrees with them.
struct Scores : StageResult {
    std::vector<Annotation> keys;  // With a label for each kept cell.
    std::vector<int> detecting;    // For each gene, the cells that have it.
    Named<Named<double>> allAri;   // By partition, then by key.
    Named<model::KeyScores> byKey;
    std::vector<model::TestedPrediction> predictions;

    /// Null if there is no such key, or it could not be scored.
    const Annotation* keyNamed(std::string_view name) const { return itemWith(keys, &Annotation::name, name); }
};

/// Where a gene is detected among the cells of a label that did not stay together.
struct OddCheck {
    const Source& source;
    const Cells& cells;
    const Partitions& partitions;
    const Scores& scores;

    /// The few labels with the lowest recovery, each with the gene that best tells its parts apart.
    std::vector<model::OddResult> strangest(const Annotation& key, const std::string& partition) const;
    /// Nothing for a label without cells.
    std::optional<model::OddResult> ofLabel(const Annotation& key, int label, const std::string& name,
                                            std::optional<int> givenGene) const;
};

/// Adds to `scores.byKey` each reported partition's interval, and a verdict for each planned comparison.
void addIntervalsAndVerdicts(const Partitions& partitions, const Texts& methods, int resamples, Seed seed,
                             Scores& scores, const Task& task);

void addOddQuery(Catalogue& catalogue);
void addPredictionChecks(Catalogue& catalogue);
void addScoreTexts(Catalogue& catalogue);

}  // namespace cellproof
