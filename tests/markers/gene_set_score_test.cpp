#include "markers/gene_set_score.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <map>
#include <numeric>

#include "markers/expression.hpp"
#include "support/examples.hpp"
#include "support/reference.hpp"

namespace cellproof {
namespace {

class GeneSetScore : public testing::Test {
protected:
    GeneSetScore() {
        for (const auto& row : rowsOf(counts)) totals.push_back(std::accumulate(row.begin(), row.end(), 0.0));
    }

    const Reference scanpy{"gene_set_score"};
    const CountMatrix counts = scanpy.counts("counts");
    std::vector<double> totals;
};

TEST_F(GeneSetScore, MatchesScanpy) {
    const std::vector<int> bins = expressionBins(meanExpression(counts, totals, Task()));
    for (const std::string set : {"sets/0", "sets/1", "sets/2"}) {
        const std::vector<int> genes = scanpy.integers(set + "/genes");
        const std::vector<float> scores = geneSetScore(counts, totals, genes, controlGenes(bins, genes, {}));
        const std::vector<double> expected = scanpy.numbers(set + "/scores");
        ASSERT_EQ(scores.size(), expected.size());
        for (std::size_t cell = 0; cell < scores.size(); ++cell) EXPECT_NEAR(scores[cell], expected[cell], 1e-5) << set;
    }
}

TEST_F(GeneSetScore, MeansEqualTheNaiveOnesAtAnyNumberOfThreads) {
    const std::vector<double> means = meanExpression(counts, totals, Task(3));
    EXPECT_EQ(means, meanExpression(counts, totals, Task(1)));
    for (int gene = 0; gene < counts.genes(); ++gene) {
        const std::vector<float> values = geneExpression(counts, totals, gene);
        EXPECT_NEAR(means[gene], std::accumulate(values.begin(), values.end(), 0.) / counts.cells(), 1e-6);
    }
}

TEST(ControlGenes, AreASeededSampleOfTheBinsOfTheSet) {
    Random random(Seed{4});
    std::vector<double> means(4800);
    for (double& mean : means) mean = random.uniform();
    const std::vector<int> bins = expressionBins(means), set = random.sample(4800, 6);
    const std::vector<int> controls = controlGenes(bins, set, {.seed = {1}});
    std::map<int, int> drawn;
    for (const int gene : controls) {
        EXPECT_EQ(std::ranges::count(set, gene), 0);
        EXPECT_TRUE(std::ranges::any_of(set, [&](int own) { return bins[own] == bins[gene]; }));
        ++drawn[bins[gene]];
    }
    for (const int gene : set) EXPECT_TRUE(drawn[bins[gene]] >= 44 && drawn[bins[gene]] <= 50);
    EXPECT_EQ(controls, controlGenes(bins, set, {.seed = {1}}));
    EXPECT_NE(controls, controlGenes(bins, set, {.seed = {2}}));
}

}  // namespace
}  // namespace cellproof
