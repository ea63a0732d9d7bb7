#include "markers/specific_markers.hpp"

#include <gtest/gtest.h>

namespace cellproof {
namespace {

/// `means` has each gene's mean expression in four clusters of ten cells. The earlier a gene, the higher its z.
std::vector<int> rankedFor(const std::vector<std::array<float, 4>>& means) {
    RankSums test{40, {10, 10, 10, 10}, std::vector<int>(means.size(), 40)};
    test.tallies.resize(4);
    for (std::size_t gene = 0; gene < means.size(); ++gene) {
        const float all = means[gene][0] + means[gene][1] + means[gene][2] + means[gene][3];
        for (int cluster = 0; cluster < 4; ++cluster) {
            const float own = means[gene][cluster];
            test.tallies[cluster].push_back({4 * own > all ? 20.F - gene : -1, 10 * own, 10 * (all - own), 10});
        }
    }
    std::vector<int> genes;
    for (const Marker& marker : specificMarkers(test, 0, 10)) genes.push_back(marker.gene);
    return genes;
}

TEST(SpecificMarkers, AGeneThatIsHighEverywhereComesLastAndALowerOneNotAtAll) {
    EXPECT_EQ(rankedFor({{5, 4, 4, 4}, {1, 0, 0, 0}, {0, 1, 1, 1}}), (std::vector{1, 0}));
}

TEST(SpecificMarkers, AGeneThatTheClosestClustersLackComesFirst) {
    // Both first genes rise equally over the rest. The other two make clusters 1 and 2 the closest.
    const std::vector<int> genes = rankedFor({{2, 1, 1, 0}, {2, 0, 0, 2}, {6, 6, 6, 0}, {6, 6, 6, 0}});
    EXPECT_EQ(genes, (std::vector{1, 0, 2, 3}));
}

}  // namespace
}  // namespace cellproof
