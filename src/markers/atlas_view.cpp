#include "markers/atlas_view.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <unordered_map>

#include "base/lists.hpp"

namespace cellproof {
namespace {

constexpr int mostComparedGenes = 2500, mostCellsOfCluster = 500;

void centreAtUnitLength(Points& points, int point) {
    const std::span values(points.row(point), points.dimensions());
    const float mean = std::accumulate(values.begin(), values.end(), 0.F) / static_cast<float>(values.size());
    for (float& value : values) value -= mean;
    const float length = std::sqrt(dot(values.data(), values.data(), points.stride()));
    for (float& value : values) value = length > 0 ? value / length : 0;
}

/// A regression, so that a protocol's wider or narrower range of levels goes too.
void takeOut(const float* common, Points& points, int point) {
    float* values = points.row(point);
    const float slope = dot(values, common, points.stride());
    for (int i = 0; i < points.dimensions(); ++i) values[i] -= slope * common[i];
    centreAtUnitLength(points, point);
}

std::vector<float> productsWithRows(const float* values, const Points& rows) {
    std::vector<float> products;
    for (int first = 0; first < rows.count(); first += 4)
        appendAll(products, dots(values, rows.fourRows(first), rows.stride()));
    products.resize(rows.count());
    return products;
}

}  // namespace

AtlasView::AtlasView(const Atlas& atlas, std::span<const int> entryOf, Species species)
    : atlas_(&atlas), species_(species), atlasGene_(entryOf.size(), -1), dataGene_(atlas.genes.size(), -1) {
    std::unordered_map<int, int> geneOfEntry(atlas.genes.size());
    for (int gene = 0; gene < std::ssize(atlas.genes); ++gene) geneOfEntry[atlas.genes[gene].entry] = gene;
    for (int gene = static_cast<int>(entryOf.size()); gene-- > 0;) {
        if (const auto found = geneOfEntry.find(entryOf[gene]); found != geneOfEntry.end())
            dataGene_[atlasGene_[gene] = found->second] = gene;
    }

    constexpr float inEveryCell = 20;
    int usual = 0;
    for (int gene = 0; gene < std::ssize(atlas.genes); ++gene) {
        const bool listed = dataGene_[gene] >= 0, isUsual = atlas.genes[gene].typical[int(species)] >= inEveryCell;
        usual += isUsual;
        coverage_ += static_cast<float>(isUsual && listed);
        if (listed && atlas.genes[gene].typical[int(species)] > 0) trusted_.push_back(gene);
        if (listed && !atlas.genes[gene].steps.empty() && comparedGenes() < mostComparedGenes)
            compared_.push_back(gene);
    }
    coverage_ /= static_cast<float>(std::max(usual, 1));

    typical_ = listFrom(trusted_, [&](int gene) { return atlas.genes[gene].typical[int(species)]; });
    weights_ = listFrom(typical_, [](float typical) { return std::sqrt(typical); });
    weights_.resize(paddedToSimd(static_cast<int>(weights_.size())));

    common_ = Points(2, comparedGenes());
    whole_ = Points(static_cast<int>(atlas.profiles.size()), comparedGenes());
    for (int profile = 0; profile < whole_.count(); ++profile) {
        float* common = common_.row(int(atlas.profiles[profile].species));
        for (int i = 0; i < comparedGenes(); ++i)
            common[i] += whole_.row(profile)[i] = atlas.genes[compared_[i]].level(profile);
        centreAtUnitLength(whole_, profile);
    }
    for (const int each : {0, 1}) centreAtUnitLength(common_, each);
    particular_ = whole_;
    for (int profile = 0; profile < whole_.count(); ++profile)
        takeOut(common_.row(int(atlas.profiles[profile].species)), particular_, profile);
}

/// Brings the genes that every cell has to their typical level. Neither a short list of genes nor a hormone that fills
/// the cell then shifts the others.
void AtlasView::scale(ClusterProfile& cluster) const {
    constexpr float mostRatio = 3, usualMean = 0.8F;
    std::vector<float> ratios(weights_.size());
    for (std::size_t i = 0; i < trusted_.size(); ++i) ratios[i] = cluster.share[trusted_[i]] / typical_[i];
    float factor = 1e6F;
    for (int round = 0; round < 7; ++round) {
        const Float4 most = splat4(round == 0 ? INFINITY : mostRatio);
        Float4 sum{}, weights{};
        for (std::size_t i = 0; i < ratios.size(); i += simdWidth) {
            sum += load4(&weights_[i]) * min4(factor * load4(&ratios[i]), most);
            weights += load4(&weights_[i]);
        }
        if (sum4(sum) > 0) factor *= sum4(weights) / sum4(sum) * (round == 0 ? 1 : usualMean);
    }
    cluster.level = cluster.share;
    for (float& level : cluster.level) level = level > 0 ? std::log2(1 + factor * level / 10) : 0;
}

void AtlasView::measureDetection(ClusterProfile& cluster) const {
    decltype(cluster.usualDetected) genes{}, sums{};
    for (const int gene : trusted_) {
        ++genes[cluster.binOf(gene)];
        sums[cluster.binOf(gene)] += cluster.detected[gene];
    }
    float highest = 0;
    for (std::size_t bin = 0; bin < genes.size(); ++bin)
        cluster.usualDetected[bin] = highest = std::max(highest, sums[bin] / std::max(genes[bin], 1.F));
}

void AtlasView::compare(ClusterProfile& cluster) const {
    Points own(1, comparedGenes());
    for (int i = 0; i < comparedGenes(); ++i) own.row(0)[i] = cluster.level[compared_[i]];
    centreAtUnitLength(own, 0);
    for (const float correlation : productsWithRows(own.row(0), whole_))
        cluster.plausibility = std::max(cluster.plausibility, correlation);
    takeOut(common_.row(int(species_)), own, 0);
    cluster.likeness = productsWithRows(own.row(0), particular_);
}

std::vector<ClusterProfile> AtlasView::profilesOf(const CountMatrix& counts, std::span<const double> totals,
                                                  const Partition& partition, const Task& task) const {
    std::vector<std::vector<int>> members(partition.clusters());
    for (int cell = 0; cell < partition.cells(); ++cell) {
        const int cluster = partition.clusterOf[cell];
        if (cluster != unassigned && members[cluster].size() < mostCellsOfCluster) members[cluster].push_back(cell);
    }
    // Genes outside the atlas add to spare sums, because a branch on them could not be predicted.
    constexpr int spareSums = 16;
    std::vector<int> slotOf = atlasGene_;
    for (int gene = 0; gene < std::ssize(slotOf); ++gene) {
        if (slotOf[gene] < 0) slotOf[gene] = static_cast<int>(dataGene_.size()) + gene % spareSums;
    }
    std::vector<ClusterProfile> clusters(members.size());
    task.forEach(clusters.size(), [&](std::size_t place, int) {
        ClusterProfile& cluster = clusters[place];
        struct Sums {
            float share = 0, detected = 0;
        };
        std::vector<Sums> sums(dataGene_.size() + spareSums);
        const float oneCell = 1 / static_cast<float>(members[place].size());
        for (const int cell : members[place]) {
            const float oneCount = oneCell / static_cast<float>(totals[cell]);
            counts.forEachEntry(cell, [=, all = sums.data(), slots = slotOf.data()](int gene, float count) {
                Sums& own = all[slots[gene]];
                own = {own.share + count * oneCount, own.detected + oneCell};
            });
        }
        cluster.share = cluster.detected = std::vector<float>(dataGene_.size());
        for (std::size_t gene = 0; gene < dataGene_.size(); ++gene) {
            cluster.share[gene] = sums[gene].share;
            cluster.detected[gene] = std::min(sums[gene].detected, 1.F);
        }
        scale(cluster);
        measureDetection(cluster);
        compare(cluster);
    });
    return clusters;
}

}  // namespace cellproof
