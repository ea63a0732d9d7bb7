#pragma once

#include <span>
#include <string>
#include <vector>

#include "score/contingency.hpp"

/// Scores of single labels and clusters. Every label that is asked about has cells.
namespace cellproof {

struct LabelFit {
    int cells = 0;
    int cluster = 0;      // The label's best cluster, which holds most of its cells. Of two equal ones, the first.
    double recovery = 0;  // The share of the label's cells that are in it.
    double purity = 0;    // The share of its labelled cells that have the label.
};

std::vector<LabelFit> fitOfEachLabel(const Contingency& table);

/// The fit of several different labels, taken as one.
LabelFit fitOfLabels(const Contingency& table, std::span<const int> labels);

/// The highest min(recovery, purity) among the labels.
double bestResolved(const Contingency& table, std::span<const int> labels);

/// 0 if no cluster has both labels, and 1 if they spread over the clusters alike.
double overlap(const Contingency& table, int first, int second);

/// The ARI on the cells of these two labels alone.
double pairScore(const Contingency& table, int first, int second);

struct Commonest {
    int label = unassigned;  // Stays so in a cluster without labelled cells.
    int cells = 0;           // The cluster's labelled cells.
    double share = 0;
};

std::vector<Commonest> commonestLabels(const Contingency& table);

struct NameScore {
    std::vector<std::string> truth;  // The label of at least half of each cluster, or "unresolved".
    std::vector<bool> right;
    double cellShare = 0;  // Of the labelled cells, those in a cluster whose name is right.
};

/// Whether any name is a label. Otherwise the two use different words, and scoring would only say so.
bool sharesName(std::span<const std::string> labels, std::span<const std::string> names);

/// `names` has one for each cluster. Case does not matter, and an empty name counts as "unresolved".
NameScore scoreNames(const Contingency& table, std::span<const std::string> labels, std::span<const std::string> names);

}  // namespace cellproof
