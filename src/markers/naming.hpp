#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "markers/expression.hpp"

namespace cellproof {

struct PanelGene {
    std::string name;
    int position = 0;  // Among a cluster's GeneLevels.
};

struct CellType {
    std::string name;
    std::vector<PanelGene> genes;  // Those that the data have.
    int listedGenes = 0;           // With those that they lack.
    std::optional<int> within;     // The earlier type of which this is a subtype.
    std::vector<int> outranks;     // These cannot name a cluster in which this type's own genes are raised.
    bool subtypesByLevel = false;  // Its subtypes compete by mean expression, not by enrichment.
};

/// With both at 0, the rule is purely relative.
struct NamingOptions {
    double minDetected = 0.2;  // Half of a type's genes must each be detected in this share of the cluster.
    double margin = 0.2;       // The least lead over the runner-up.
};

/// One round of the rule: among the main types, or among the subtypes of the last round's winner.
struct Contest {
    enum class Outcome { Won, NotRaised, NotDetected, TooClose };

    Outcome outcome = Outcome::NotRaised;
    int leader = 0;
    double score = 0;
    std::optional<int> runnerUp;
    double runnerUpScore = 0;
    bool byLevel = false;
};

struct Naming {
    std::optional<int> type;  // The last winner, or none for an unresolved cluster.
    std::vector<Contest> contests;
};

/// Names one cluster. docs/methods.md states the rule.
Naming nameCluster(std::span<const CellType> types, std::span<const GeneLevel> levels, const NamingOptions& options);

}  // namespace cellproof
