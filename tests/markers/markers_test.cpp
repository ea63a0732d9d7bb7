#include <gtest/gtest.h>

#include <numeric>

#include "markers/naming.hpp"
#include "markers/wilcoxon.hpp"
#include "matrix/gene_columns.hpp"
#include "support/examples.hpp"
#include "support/reference.hpp"

namespace cellproof {
namespace {

std::vector<double> totalsOf(const CountMatrix& counts) {
    std::vector<double> totals;
    for (const auto& row : rowsOf(counts)) totals.push_back(std::accumulate(row.begin(), row.end(), 0.0));
    return totals;
}

Partition inTurn(int cells, int clusters) {
    std::vector<int> groups(cells);
    for (int cell = 0; cell < cells; ++cell) groups[cell] = cell % clusters;
    return numberBySize(groups);
}

RankSums testOf(const CountMatrix& counts, const Partition& partition) {
    return wilcoxon(counts, totalsOf(counts), std::vector{&partition}, Task()).front();
}

void expectScanpy(const std::vector<Marker>& markers, const Reference& scanpy, const std::string& path) {
    const auto z = scanpy.numbers(path + "/scores");
    const auto fold = scanpy.numbers(path + "/logfoldchanges");
    const auto p = scanpy.numbers(path + "/pvals_adj");
    ASSERT_EQ(markers.size(), z.size());
    EXPECT_TRUE(std::ranges::is_sorted(markers, std::greater(), &Marker::z));
    for (const Marker& marker : markers) {
        EXPECT_NEAR(marker.z, z[marker.gene], 1e-5);
        EXPECT_NEAR(marker.logFoldChange, fold[marker.gene], 1e-4);
        EXPECT_NEAR(marker.adjustedP / p[marker.gene], 1, 1e-3);
    }
}

TEST(Wilcoxon, MatchesScanpyAgainstTheRestAndBetweenTwoSelections) {
    const Reference scanpy("wilcoxon");
    const CountMatrix counts = scanpy.counts("counts");
    const RankSums test = testOf(counts, inTurn(counts.cells(), 3));
    for (const int cluster : {0, 1, 2}) expectScanpy(test.markers(cluster), scanpy, "rest/" + std::to_string(cluster));

    std::vector<int> chosen;
    for (int cell = 0; cell < counts.cells(); ++cell) {
        if (cell % 3 != 1) chosen.push_back(cell);
    }
    expectScanpy(testOf(counts.selectCells(chosen), inTurn(chosen.size(), 2)).markers(0), scanpy, "pair");
}

TEST(Wilcoxon, EqualsCountingPairsAtAnyNumberOfThreads) {
    const Rows rows = groupedCounts(400, 30, 3, Seed{5});
    const CountMatrix counts = countsFrom(rows);
    const std::vector<double> totals = totalsOf(counts);
    const Partition three = inTurn(400, 3);
    std::vector<int> halves = inTurn(400, 2).clusterOf.list();
    halves[1] = unassigned;
    const Partition noisy = numberBySize(halves);
    const std::vector<const Partition*> partitions{&three, &noisy};
    const auto tests = wilcoxon(counts, totals, partitions, Task(1));
    const auto threaded = wilcoxon(counts, totals, partitions, Task(3));
    const auto share = [&](int cell, int gene) { return rows[cell][gene] / std::max(1.0, totals[cell]); };
    for (const int p : {0, 1}) {
        const double n = partitions[p]->sizes[1];
        for (const Marker& marker : tests[p].markers(1)) {
            double wins = 0;
            int detected = 0;
            for (int a = 0; a < 400; ++a) {
                if (partitions[p]->clusterOf[a] != 1) continue;
                detected += rows[a][marker.gene] > 0;
                for (int b = 0; b < 400; ++b) {
                    const double lead = share(a, marker.gene) - share(b, marker.gene);
                    if (partitions[p]->clusterOf[b] != 1) wins += ((lead > 0) - (lead < 0)) / 2.0;
                }
            }
            EXPECT_NEAR(marker.z, wins / std::sqrt(n * (400 - n) * 401 / 12), 1e-5);
            EXPECT_DOUBLE_EQ(marker.detectedInside, detected / n);
            EXPECT_EQ(marker.z, threaded[p].tallies[1][marker.gene].z);
            EXPECT_EQ(tests[p].tallies[1][marker.gene].expression, threaded[p].tallies[1][marker.gene].expression);
        }
    }
}

TEST(Wilcoxon, FindsNothingInASingleCluster) {
    for (const Marker& marker : testOf(countsFrom({{1, 2}, {3, 0}, {1, 1}}), inTurn(3, 1)).markers(0)) {
        EXPECT_EQ(marker.z, 0);
        EXPECT_EQ(marker.adjustedP, 1);
    }
}

TEST(GeneColumns, GiveEveryValueWhateverTheBlockSize) {
    const Rows rows = groupedCounts(70, 300, 2, Seed{1});
    for (const int entriesPerBlock : {1, 500, 1 << 20}) {
        Rows seen(70, std::vector<float>(300));
        const auto add = [&](int gene, std::span<CellValue> column, int) {
            EXPECT_TRUE(std::ranges::is_sorted(column, {}, &CellValue::cell));
            for (const CellValue entry : column) seen[entry.cell][gene] += entry.value;
        };
        forEachGene(countsFrom(rows), Task(3), add, entriesPerBlock);
        EXPECT_EQ(seen, rows);
    }
}

TEST(GeneLevels, MatchAHandComputedCase) {
    const CountMatrix counts = countsFrom({{1, 1, 0}, {0, 1, 1}, {1, 1, 0}, {0, 1, 1}});
    const Partition partition = inTurn(4, 2);
    const GeneLevels levels =
        geneLevels(counts, totalsOf(counts), std::vector{2, 1}, std::vector{&partition}, Task(3)).front();
    EXPECT_NEAR(levels[1][0].mean, std::log(5001), 1e-12);
    EXPECT_NEAR(levels[1][0].enrichment, 2, 1e-12);
    EXPECT_NEAR(levels[0][0].enrichment, -2, 1e-12);
    EXPECT_EQ(levels[0][0].detected, 0);
    EXPECT_EQ(levels[0][1].enrichment, 0);
    EXPECT_EQ(geneExpression(counts, totalsOf(counts), 2)[1], static_cast<float>(std::log(5001)));
}

class Rule : public testing::Test {
protected:
    enum : std::uint8_t { T, CD4, CD8, NK, B };

    std::string name(const NamingOptions& options) const {
        const Naming naming = nameCluster(types, levels, options);
        return naming.type ? types[*naming.type].name : "none";
    }

    std::vector<CellType> types{{"T", {{"t", T}}, 1, {}, {NK}, true},
                                {"CD4", {{"cd4", CD4}}, 1, T},
                                {"CD8", {{"cd8", CD8}}, 1, T},
                                {"NK", {{"nk", NK}}, 1},
                                {"B", {{"b", B}}, 1}};
    std::vector<GeneLevel> levels{5};
    const NamingOptions relative{0, 0};
};

TEST_F(Rule, LetsARaisedTypeOutrankABetterOneAndSplitsItByLevel) {
    EXPECT_EQ(name(relative), "none");
    levels[NK] = {3, 0.9, 2};
    EXPECT_EQ(name(relative), "NK");
    levels[T] = {1, 0.5, 0.1};
    EXPECT_EQ(name(relative), "CD4");
    levels[CD8] = {0.1, 0.05, -1};
    EXPECT_EQ(name(relative), "CD8");
    EXPECT_EQ(name({}), "T");
}

TEST_F(Rule, NeedsDetectionAndAMarginUnlessRelative) {
    levels[B] = {0.1, 0.03, 0.4};
    EXPECT_EQ(name(relative), "B");
    EXPECT_EQ(name({}), "none");
    levels[B].detected = 0.3;
    EXPECT_EQ(name({}), "none");
    levels[B].detected = 0.6;
    EXPECT_EQ(name({}), "B");
    levels[NK] = {1, 0.6, 0.3};
    EXPECT_EQ(nameCluster(types, levels, {}).contests.at(0).outcome, Contest::Outcome::TooClose);
    EXPECT_EQ(name({}), "none");
}

TEST_F(Rule, LetsARaisedSubtypeSpeakOnlyForADetectedType) {
    types[T].subtypesByLevel = false;
    levels[CD8] = {2, 0.7, 1};
    levels[T] = {2, 0.8, -0.1};
    EXPECT_EQ(name({}), "CD8");
    levels[T].detected = 0.05;
    EXPECT_EQ(name({}), "none");
}

}  // namespace
}  // namespace cellproof
