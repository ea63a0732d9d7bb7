#pragma once

#include "base/partition.hpp"
#include "base/points.hpp"
#include "base/task.hpp"
#include "markers/atlas.hpp"
#include "matrix/count_matrix.hpp"

namespace cellproof {

/// One cluster, on the atlas's genes and scale.
struct ClusterProfile {
    std::vector<float> share;  // By the atlas's gene, as are the next two: its mean share of a cell's counts.
    std::vector<float> detected;
    std::vector<float> level;
    std::vector<float> likeness;            // To each profile, once what all cells have in common is taken out.
    float plausibility = 0;                 // The best correlation with a profile, with nothing taken out.
    std::array<float, 15> usualDetected{};  // Of the genes at each half level.

    /// How many cells have the gene, relative to the cluster's other genes of that level.
    float spread(int gene) const { return detected[gene] / std::max(usualDetected[binOf(gene)], 1e-6F); }
    int binOf(int gene) const { return std::min<int>(2 * level[gene], usualDetected.size() - 1); }
};

/// The atlas as far as one data set has its genes.
class AtlasView {
public:
    /// `entryOf` is the dictionary's match of the data's genes.
    AtlasView(const Atlas& atlas, std::span<const int> entryOf, Species species);

    const Atlas& atlas() const { return *atlas_; }
    Species species() const { return species_; }
    /// The data's gene for one of the atlas, or −1.
    int dataGene(int gene) const { return dataGene_[gene]; }
    int comparedGenes() const { return static_cast<int>(compared_.size()); }
    /// The share of the genes that every cell has, which the data list.
    float coverage() const { return coverage_; }

    /// The cells are in random order, and the first 500 of a cluster stand for it.
    std::vector<ClusterProfile> profilesOf(const CountMatrix& counts, std::span<const double> totals,
                                           const Partition& partition, const Task& task) const;

private:
    void scale(ClusterProfile& cluster) const;
    void measureDetection(ClusterProfile& cluster) const;
    void compare(ClusterProfile& cluster) const;

    const Atlas* atlas_;
    Species species_;
    std::vector<int> atlasGene_, dataGene_, compared_;
    std::vector<int> trusted_;              // The listed genes that have a typical level,
    std::vector<float> typical_, weights_;  // and for each, that level and its root.
    float coverage_ = 0;
    // On the compared genes, centred and of length 1.
    Points common_;  // A row for each species.
    Points whole_, particular_;
};

}  // namespace cellproof
