#pragma once

#include "model/summary.hpp"

namespace cellproof::model {

// The answers that are JSON, each under its query. Others are a number for each kept cell, x and y, or a file's text.

/// `files`: a list of those that a finished study can give.
struct File {
    std::string name;
    std::string offer;  // How the Share step describes it. Empty if it is offered elsewhere.
    bool ready = false;
};

/// `partitions`: these by name, those of the sweeps too.
struct PartitionEntry {
    std::string title;
    int clusters = 0;
};

/// `inspection`.
struct Inspection {
    std::int64_t cells = 0, cellsKept = 0, genes = 0, nonzeros = 0;
    double totalCounts = 0;
    Texts samples;
    int labelled = 0;
    Texts notes;
};

/// `genes/TEXT`.
struct GeneSearch {
    std::optional<std::string> exact;
    Texts similar;
};

/// `tree/SWEEP`: one for each setting.
struct SweepLevel {
    std::string partition;
    std::vector<int> sizes;
    std::vector<std::array<int, 3>> flows;  // A cluster of the setting before, one of this, and their shared cells.
};

/// `lloyd/[[x, y], …]`: one round of k-means from those centres, on the first cells of `map/pca`.
struct LloydRound {
    std::vector<int> clusters;
    double inertia = 0;
    std::vector<float> moved;
};

/// `markers/PARTITION`. `marker_search/PARTITION/CLUSTER/TEXT` gives rows.
struct Markers {
    struct Row {
        std::string gene;
        double z = 0, logFoldChange = 0, adjustedP = 1, inside = 0, outside = 0;
    };
    std::vector<int> sizes;
    std::vector<std::vector<Row>> top;
    IfAny<std::vector<Texts>> antibodies;  // Those that are higher in each cluster.
};

/// `names/PARTITION`.
struct Names {
    struct Evidence {
        std::string type, gene;
        double enrichment = 0, mean = 0, detected = 0;  // For the atlas, the first is how far it is present, up to 1.
        Maybe<bool> speaksFor;
    };
    struct Cluster {
        std::string rule, own, reason;
        std::vector<Evidence> evidence;
        Maybe<double> confidence;
        IfAny<std::string> runnerUp;
    };
    std::string groups;  // A short digest of the partition, which ties own names to it.
    std::vector<Cluster> clusters;
};

/// `panel`.
struct Panel {
    struct BuiltIn {
        std::string id, title;
    };
    std::string title;
    Json types;  // As a panel file has them.
    Texts missingGenes;
    std::vector<BuiltIn> builtIn;
    IfAny<Texts> atlasTypes;
};

/// The query in `Comparison`: a list for each column, with the genes by descending z.
struct ComparedGenes {
    Texts gene;
    std::vector<double> z, logFoldChange, first, second, adjustedP;
};

/// `table/PARTITION/KEY`.
struct LabelTable {
    struct Fit {
        int cells = 0, cluster = 0;
        double recovery = 0, purity = 0;
    };
    double ari = 0;
    Texts labels, clusters;
    std::vector<std::vector<int>> counts;  // By label, then by cluster.
    std::vector<std::optional<Fit>> fits;
};

}  // namespace cellproof::model
