#include "score/ari.hpp"

#include <gtest/gtest.h>

#include "base/random.hpp"
#include "published_table.hpp"
#include "support/reference.hpp"

namespace cellproof {
namespace {

double ariOf(const std::vector<int>& labels, const std::vector<int>& clusters) {
    const Partition groups = numberBySize(labels);
    const Annotation column{"label", std::vector<std::string>(groups.clusters()), groups.clusterOf.list()};
    return adjustedRandIndex(tabulate(column, numberBySize(clusters)));
}

double ariOverAllPairs(const std::vector<int>& labels, const std::vector<int>& clusters) {
    double pairs[2][2] = {};
    for (std::size_t a = 0; a < labels.size(); ++a) {
        for (std::size_t b = 0; b < a; ++b) ++pairs[labels[a] == labels[b]][clusters[a] == clusters[b]];
    }
    const double neither = pairs[0][0], cluster = pairs[0][1], label = pairs[1][0], both = pairs[1][1];
    return 2 * (both * neither - label * cluster) /
           ((both + label) * (label + neither) + (both + cluster) * (cluster + neither));
}

TEST(Ari, GivesThePublishedScores) {
    EXPECT_NEAR(adjustedRandIndex(publishedTable(byTube)), 0.4399, 5e-5);
    EXPECT_NEAR(adjustedRandIndex(publishedTable(byLineage)), 0.5530, 5e-5);
}

TEST(Ari, MatchesScikitLearn) {
    const Reference reference("agreement");
    for (int i = 0; i < reference.size("cases"); ++i) {
        const std::string path = "cases/" + std::to_string(i);
        EXPECT_NEAR(ariOf(reference.integers(path + "/labels"), reference.integers(path + "/clusters")),
                    reference.number(path + "/ari"), 1e-12);
    }
}

TEST(Ari, MatchesACountOfAllPairsAndIsSymmetric) {
    Random random({1});
    for (int round = 0; round < 20; ++round) {
        std::vector<int> labels(50), clusters(50);
        for (int& label : labels) label = random.below(2 + round % 4);
        for (int& cluster : clusters) cluster = random.below(2 + round % 7);
        EXPECT_NEAR(ariOf(labels, clusters), ariOverAllPairs(labels, clusters), 1e-12);
        EXPECT_NEAR(ariOf(labels, clusters), ariOf(clusters, labels), 1e-12);
    }
}

TEST(Ari, LeavesOutUnlabelledCellsAndCountsNoiseAsOneGroup) {
    EXPECT_EQ(ariOf({0, 0, 1, 1, unassigned}, {0, 0, 1, 1, 0}), 1);
    EXPECT_EQ(ariOf({0, 0, 1, 1}, {0, 0, unassigned, unassigned}), 1);
}

}  // namespace
}  // namespace cellproof
