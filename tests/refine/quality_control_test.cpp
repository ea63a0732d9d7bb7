#include <gtest/gtest.h>

#include <algorithm>

#include "embed/neighbours.hpp"
#include "prep/quality_limits.hpp"
#include "refine/doublet_scores.hpp"
#include "refine/suspect_clusters.hpp"
#include "support/examples.hpp"
#include "support/reference.hpp"

namespace cellproof {
namespace {

double aurocOfLast(const std::vector<float>& scores, int singlets) {
    double wins = 0;
    for (const float doublet : std::span(scores).subspan(singlets)) {
        for (const float singlet : std::span(scores).first(singlets))
            wins += doublet == singlet ? 0.5 : doublet > singlet;
    }
    return wins / singlets / static_cast<double>(scores.size() - singlets);
}

TEST(DoubletScores, FindDoubletsAsWellAsScrubletAtAnyThreadCount) {
    const Reference reference("doublets");
    const CountMatrix counts = reference.counts("counts");
    for (const int referenceCells : {2500, 250}) {
        const DoubletOptions options{.referenceCells = referenceCells, .components = 10};
        const std::vector<float> scores = doubletScores(counts, options, Task());
        EXPECT_GT(aurocOfLast(scores, static_cast<int>(reference.number("singlets"))),
                  reference.number("auroc") - 0.03);
        EXPECT_EQ(scores, doubletScores(counts, options, Task(3)));
    }
}

TEST(DoubletScores, AreNoneForEqualCells) {
    EXPECT_TRUE(doubletScores(countsFrom(Rows(120, {1, 2, 3})), {}, Task()).empty());
}

TEST(DoubletScores, CountTheSameNeighboursAsTheExactSearch) {
    const Points points = blobs(203, 7, 3, 2, Seed{5});
    const Neighbours exact = nearestNeighbours(points, {.k = 9}, Task());
    const std::vector<int> found = simulatedNeighbours(points, points, Random({}).sample(203, 203), 80, 9, Task());
    for (int point = 0; point < points.count(); ++point)
        EXPECT_EQ(found[point],
                  std::ranges::count_if(exact.of(point), [](Neighbour near) { return near.point >= 80; }));
}

TEST(QualityLimits, FollowTheDataWithinTheirCaps) {
    const CellMeasures measures{{0, 300, 450, 600, 9000, 9000}, {0, 100, 130, 200, 3000, 3000}, {0, 10, 12, 15, 1, 1}};
    const QualityLimits shallow = suggestLimits(measures, std::vector{0, 1, 2, 3});
    EXPECT_EQ(shallow.minGenes, 32);
    EXPECT_EQ(shallow.minCounts, 45);
    EXPECT_EQ(shallow.maxMitochondrial, 27);  // 12 + 5 × 1.4826 × 2, rounded up.
    const QualityLimits deep = suggestLimits(measures, std::vector{4, 5});
    EXPECT_EQ(deep.minGenes, 100);
    EXPECT_EQ(deep.minCounts, 200);
    EXPECT_EQ(deep.maxMitochondrial, 10);
}

TEST(SuspectClusters, AreThePlantedOnesAlone) {
    CellMeasures measures;
    std::vector<float> scores;
    std::vector<int> groups, samples;
    for (int cell = 0; cell < 120; ++cell) {
        const int group = cell / 20;
        groups.push_back(group == 5 ? unassigned : group);
        measures.total.push_back(group == 1 ? 300 : 2000 + cell);
        measures.mitochondrialPercent.push_back(group == 2 ? 9 : 2);
        scores.push_back(group == 3 ? 0.5F : 0.03F);
        samples.push_back(group == 4 ? 0 : cell % 2);
    }
    const Partition partition = numberBySize(groups);
    std::vector<std::pair<int, Suspicion>> found;
    for (const auto& list : {poorClusters(partition, measures, scores), oneSampleClusters(partition, samples)}) {
        for (const SuspectCluster& suspect : list) found.emplace_back(suspect.cluster, suspect.suspicion);
    }
    using enum Suspicion;
    EXPECT_EQ(found, (decltype(found){{1, lowDepth}, {2, dying}, {3, doublets}, {4, oneSample}}));

    std::vector<int> lopsided(120);
    lopsided[0] = 1;
    EXPECT_TRUE(oneSampleClusters(partition, lopsided).empty());
}

}  // namespace
}  // namespace cellproof
