#pragma once

#include <array>

#include "model/json.hpp"

namespace cellproof::model {

// The content of summary.json. A part is missing until its stage has run. Clusters are numbered from 0 by size.

struct Finding {
    std::string step;  // Names the panel that shows it.
    std::string title, text;
};

/// A query with a number for each cell.
struct Colouring {
    std::string query, title;
    std::string scale = "linear";  // Or "log".
};

struct Map {
    std::string query, title, caption;
    double share = 1;  // Of the work on it that is done.
};

/// Which labels exist is known while a key is sealed, but not which cell has which.
struct Key {
    std::string name;
    Texts labels;
    int labelled = 0;
};

struct Clustering {
    std::string title;
    int clusters = 0;
    std::vector<int> sizes;
    IfAny<std::string> baseline;  // The technical partition that it is compared with.
    IfAny<std::string> sameAs;    // The partition that it is a copy of.
    Maybe<int> unassigned;
    Maybe<Texts> names;
    Maybe<std::vector<Texts>> flags;
    IfAny<Named<double>> ari;      // By key.
    IfAny<std::vector<int>> hues;  // After edits, which number the clusters anew: those that they had before.
};

/// Where the atlas takes the cells to come from.
struct Origin {
    std::string species;  // Empty if it is neither human nor mouse.
    Texts tissues;
};

struct Quality {
    struct Rule {
        std::vector<double> limits;  // One, or one for each sample. Empty if there is no limit.
        int fail = 0;
    };
    int mitochondrialGenes = 0;
    Texts samples;
    Named<Rule> rules;  // By setting.
    int richCellsKept = 0;
    Texts notes;
};

struct Doublets {
    int scored = 0;
    Texts notes;
};

struct Column {
    std::string name;
    int levels = 0;
    IfAny<Texts> order;  // As a factor of the input lists them. Empty for the natural order.
};

struct GeneSet {
    std::string name;
    int genes = 0, controls = 0;
    Texts unknown;
    std::string problem;
};

struct Icim {
    struct Population {
        std::optional<int> parent;
        int cells = 0, genes = 0;
        std::optional<double> closest;
        std::vector<int> sides;
        std::optional<std::string> stopped;
    };
    std::vector<Population> populations;
};

struct Integration {
    bool corrects = false;
    Texts by;            // The columns.
    std::string reason;  // Empty if the plan names the batch.
};

struct Batches {
    struct Mixing {
        double before = 0, after = 0;
    };
    struct Level {
        std::string name;
        int cells = 0;
        double before = 0, after = 0;
    };
    IfAny<std::string> offer;           // The likely batch that the clusters follow most.
    IfAny<std::string> confoundedWith;  // A condition that the chosen or offered batch coincides with.
    Maybe<Texts> notes;
    Maybe<Mixing> mixing;
    IfAny<std::vector<Level>> levels;
};

struct Supported {
    struct Split {
        std::array<int, 2> groups{};
        double strength = 0, support = 0;
        std::array<Texts, 2> genes;
    };
    struct Level {
        std::string name, partition;
        int clusters = 0;
        double leastStrength = 0;
        std::vector<Split> splits;
    };
    int pieces = 0;
    double leastSupport = 0;
    std::vector<Level> levels;  // The coarsest first.
};

/// For the clusters that are shown first, until all have their names.
struct FirstNames {
    std::string partition;
    Texts names;
};

struct Neighbours {
    int count = 0;  // With the cell itself, as Scanpy counts.
    bool exact = true;
    double recall = 1;
    int edges = 0;
};

struct Umap {
    int epochs = 0, epochsDone = 0;
};

struct Tsne {
    std::string distance;
    double perplexity = 0;
    bool exact = true;
    int iterations = 0, iterationsDone = 0;
    std::optional<double> klDivergence;
};

struct Sweeps {
    struct KMeansFit {
        int k = 0;
        double inertia = 0;
        std::optional<double> silhouette;
    };
    struct LeidenFit {
        double resolution = 0;
        int clusters = 0;
        std::optional<double> silhouette;
        double modularity = 0;
        std::string partition;
    };
    IfAny<std::vector<KMeansFit>> kmeans;
    IfAny<std::vector<LeidenFit>> leiden;
    bool empty() const { return kmeans.empty() && leiden.empty(); }
};

struct MethodInput {
    std::string on;     // "tsne", "umap" or "components".
    double spread = 0;  // The root-mean-square distance from the centre.
    int clusters = 0;
    std::string clustersFrom;  // The partition that has as many.
};

struct Method {
    std::string title;
    Json settings;  // As they were used.
    std::optional<int> sampled;
    bool refused = false;
    Texts notes;
};

struct Agreement {
    Texts partitions;
    std::vector<std::vector<double>> ari;
};

struct Edit {
    struct Subtype {
        int cells = 0;
        int group = 0;  // The one that has most of its cells after later edits.
        Texts markers;
    };
    int cells = 0;
    std::optional<std::string> skipped;
    Maybe<int> genes, components;
    Maybe<std::vector<Subtype>> subtypes;
};

struct Spread {
    double min = 0, median = 0, max = 0;
};

struct Stability {
    struct Cluster {
        double stays = 0, overlap = 0;
    };
    struct Solution {
        std::string partition;
        int count = 0;
        std::vector<int> sizes;
        Maybe<double> inertia, modularity;
        bool primary = false;
        double ariWithPrimary = 0;
    };
    std::string title;
    int reruns = 0;
    Spread between, againstPrimary;
    std::vector<Cluster> clusters;
    std::vector<Solution> solutions;
};

/// One for each cluster of the current clustering.
struct EvidenceCard {
    struct Level {
        double own = 0;
        std::optional<double> nearest;
    };
    int cells = 0;
    std::optional<int> nearest;
    Texts genes;          // That set it apart from its nearest, the best first.
    Named<Level> levels;  // Medians of the quality measures, and the mean expression of stress and cell-cycle genes.
    std::optional<double> recurs;  // The mean Jaccard index with its best match in the reruns.
    IfAny<std::vector<int>> bySample;
    std::string verdict;  // "distinct", "state", "one_sample", "poor" or "doublets".
    std::string reason;
};

struct Selection {
    std::string name, description;
    Maybe<int> cells;
    IfAny<std::string> problem;
};

/// A `problem`, or else all the rest.
struct Comparison {
    IfAny<std::string> problem, first, second;
    Maybe<int> cellsFirst, cellsSecond;
    Maybe<std::string> overlap, query;
};

/// A `refusal`, or else all the rest.
struct Conditions {
    struct Sample {
        std::string name;
        bool treated = false;
        int cells = 0;
        bool used = false;
    };
    struct Proportion {
        std::optional<double> log2OddsRatio, p, adjustedP;
    };
    struct Type {
        std::string name;
        std::vector<int> cells;  // By sample.
        std::string leftOut, whyNoTest;
        int genes = 0, up = 0, down = 0;
        Proportion proportion;
    };
    IfAny<std::string> refusal, control, treated;
    Maybe<bool> paired;
    Maybe<std::string> leftOut;
    IfAny<std::vector<Sample>> samples;
    IfAny<std::vector<Type>> types;
};

struct Continua {
    struct Pair {
        std::array<int, 2> clusters{};
        std::string kind;  // "gap", "thin" or "gradient".
        double density = 0, links = 0;
    };
    struct Tree {
        std::vector<int> clusters;
        int cells = 0, root = 0;
        std::string rootBy;
        std::vector<std::vector<int>> branches;
    };
    std::vector<Pair> borders;
    std::vector<Tree> continua;
    IfAny<std::string> refusal;
};

/// Where a gene is detected among the cells of a label that did not stay together.
struct OddResult {
    struct Detection {
        int cells = 0;
        std::optional<double> share;
    };
    std::string partition, label, gene;
    int cluster = 0;
    double recovery = 0;
    Detection inside, rest, others;
    std::string baseline;
    double baselineRecovery = 0;
    std::string text;
    IfAny<std::string> problem;  // With one, the rest is empty.
};

struct NamingScore {
    struct Cluster {
        std::string name, truth;
        bool right = false;
        bool scored = true;  // Not if the name is none of the key's labels.
    };
    int right = 0;
    double cellShare = 0;
    std::vector<Cluster> clusters;
};

struct Score {
    struct Commonest {
        std::optional<std::string> label;
        double share = 0;
    };
    double ari = 0, ami = 0, p = 1, largestNull = 0;
    IfAny<std::vector<Commonest>> commonest;
    Named<NamingScore> names;  // "rule" and "own", where they share a name with the key.
    double low = 0, high = 0;
};

struct Verdict {
    std::string partition, against;
    std::string outcome;  // "better", "worse" or "no_clear_difference".
    double difference = 0, low = 0, high = 0;
    std::string text;
    Named<std::string> reruns;  // The outcome for each other solution.
};

struct KeyScores {
    struct Shuffle {
        double observed = 0, expected = 0;
        bool passed = true;
    };
    int labels = 0;
    bool determinedBySample = false;
    Shuffle shuffle;
    Named<Score> partitions;
    std::vector<OddResult> odd;
    std::vector<Verdict> verdicts;

    const Verdict* verdictOn(const std::string& partition, const std::string& against) const {
        for (const Verdict& verdict : verdicts) {
            if (verdict.partition == partition && verdict.against == against) return &verdict;
        }
        return nullptr;
    }
};

struct TestedPrediction {
    std::string text;
    std::string outcome;  // "passed", "failed" or "not_testable".
    std::string detail;
    Maybe<double> value, against;
    IfAny<std::string> key, partition;
};

struct FreezeCheck {
    std::string hash;
    bool samePlan = false, matches = false;
    std::string text;
    IfAny<Named<bool>> digests;
};

struct Summary {
    std::string input;
    bool simulated = false, exploratory = false;
    std::vector<Key> keys;
    Texts notes;  // Each setting that was clamped and each cell set aside, as sentences.
    std::vector<Finding> findings;
    bool keyFromSample = false;
    std::optional<int> toldK;
    IfAny<Named<Clustering>> partitions;

    Maybe<Quality> quality;
    Maybe<Doublets> doublets;
    Maybe<int> cells, cellsSetAside;
    IfAny<Named<int>> removedBy;
    IfAny<std::vector<Colouring>> colourings;
    IfAny<std::vector<Column>> annotations;  // Those that can be shown as categories.
    IfAny<Texts> sealedAnnotations;
    IfAny<std::vector<GeneSet>> geneSets;
    IfAny<std::vector<Map>> maps;
    Maybe<Icim> icim;
    Maybe<int> selectedGenes;
    IfAny<std::vector<double>> varianceRatio;
    Maybe<Integration> integration;
    Maybe<Batches> batches;
    Maybe<Supported> supported;
    Maybe<FirstNames> firstNames;
    Maybe<Neighbours> neighbours;
    Maybe<Umap> umap;
    IfAny<Sweeps> sweeps;
    Maybe<int> chosenK;
    Maybe<Tsne> tsne;
    Maybe<std::optional<double>> chosenResolution;
    Maybe<MethodInput> methodInput;
    IfAny<Named<Method>> methods;
    Maybe<Agreement> agreement;
    Maybe<Named<double>> technicalAri;
    Maybe<double> sampleAri;
    IfAny<std::vector<Edit>> edits;
    IfAny<Named<Stability>> stability;
    Maybe<std::optional<std::string>> panel;
    Maybe<Origin> origin;
    IfAny<std::vector<EvidenceCard>> evidence;
    Maybe<Texts> selectableColumns;
    Maybe<std::vector<Selection>> selections;
    IfAny<std::string> barcodesRefused;
    Maybe<Comparison> comparison;
    Maybe<Conditions> conditions;
    IfAny<std::vector<Conditions>> comparisons;  // All of them, if there are several.
    Maybe<Continua> continuum;
    Maybe<Named<Named<double>>> allAri;  // By partition, then by key.
    Maybe<Named<KeyScores>> scores;
    Maybe<std::vector<TestedPrediction>> predictions;
    Texts plannedPredictions;
    IfAny<Named<std::string>> untestablePredictions;  // The reason, by the prediction's text.

    IfAny<std::string> freeze;           // The hash.
    IfAny<std::string> discardedFreeze;  // That of a record which a change of plan has ended, until the next freeze.
    Maybe<FreezeCheck> freezeCheck;
    Json plan;
    Named<double> seconds;  // By stage.
    int peakHeapMb = 0;
    Json more = Json::object();  // The parts of features that the viewer does not read.

    /// For a copy, the title of its source.
    const std::string& titleOf(const std::string& partition) const {
        const Clustering* source = memberOf(partitions, partitions.at(partition).sameAs);
        return (source ? *source : partitions.at(partition)).title;
    }
};

}  // namespace cellproof::model
