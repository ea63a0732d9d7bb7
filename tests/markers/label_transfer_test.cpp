#include "markers/label_transfer.hpp"

#include <gtest/gtest.h>

#include <cmath>
#include <numeric>

#include "base/partition.hpp"
#include "support/examples.hpp"

namespace cellproof {
namespace {

constexpr int transferGenes = 300, cellsOfKind = 40;

/// Simulated cells, kind after kind. Kind k has genes 25k to 25k + 24 on. A protocol scales each gene by up to 3.
Rows cellsOfKinds(const std::vector<int>& kinds, int protocol, double depth = 1) {
    Random random(Seed{}.stream(protocol));
    std::vector<double> bias(transferGenes);
    for (double& factor : bias) factor = std::pow(3, 2 * random.uniform() - 1);
    Rows rows;
    for (int cell = 0; cell < cellsOfKind * std::ssize(kinds); ++cell) {
        std::vector<float>& row = rows.emplace_back(transferGenes);
        for (int gene = 0; gene < transferGenes; ++gene) {
            const double rate = gene / 25 == kinds[cell / cellsOfKind] ? 4 : gene < 150 ? 0.02 : 2;
            for (double time = 0; (time -= std::log(1 - random.uniform())) < depth * rate * bias[gene];) ++row[gene];
        }
    }
    return rows;
}

std::vector<int> eachRepeated(const std::vector<int>& values) {
    std::vector<int> repeated;
    for (const int value : values) repeated.insert(repeated.end(), cellsOfKind, value);
    return repeated;
}

/// Links all cells of a kind.
Graph graphOfKinds(int cells) {
    Graph graph;
    for (int cell = 0; cell < cells; ++cell) {
        for (int other = 0; other < cells; ++other) {
            if (other != cell && other / cellsOfKind == cell / cellsOfKind) graph.edges.push_back({other, 1});
        }
        graph.starts.push_back(static_cast<int>(graph.edges.size()));
    }
    return graph;
}

LabelProfiles profilesOfKinds(const std::vector<int>& kinds, const std::vector<int>& labels, int threads = 1) {
    return profileLabels(countsFrom(cellsOfKinds(kinds, 1, 3)), eachRepeated(labels), Task(threads));
}

TransferredLabels transferTo(const LabelProfiles& profiles, const Rows& rows, const TransferOptions& options = {},
                             int threads = 1) {
    std::vector<int> columns(transferGenes);
    std::iota(columns.begin(), columns.end(), 0);
    std::vector<int> places(rows.size() / cellsOfKind);
    std::iota(places.begin(), places.end(), 0);
    return transferLabels(profiles, countsFrom(rows), columns, graphOfKinds(static_cast<int>(rows.size())),
                          numberBySize(eachRepeated(places)), options, Task(threads));
}

TEST(LabelProfiles, AreMeansOfTheLabelledCells) {
    const LabelProfiles profiles =
        profileLabels(countsFrom({{1, 3, 0}, {0, 0, 0}, {5, 0, 5}, {9, 9, 9}, {0, 2, 0}}), {{0, 0, 0, -1, 2}}, Task());
    EXPECT_EQ(profiles.labelOf, (std::vector{0, 2}));
    EXPECT_EQ(profiles.shares, pointsFrom({{0.375, 0.375, 0.25}, {0, 1, 0}}));
    EXPECT_NEAR(profiles.meanLogs.row(0)[0], (std::log(2501) + std::log(5001)) / 2, 1e-5);
    EXPECT_EQ(profiles.over({{1, -1, 0}}, 2).shares, pointsFrom({{0.4f, 0.6f}, {0, 0}}));
}

TEST(LabelTransfer, NamesKnownKindsAcrossProtocolsAndNoOthers) {
    for (int protocol = 2; protocol < 7; ++protocol) {
        EXPECT_EQ(transferTo(profilesOfKinds({0, 1, 2}, {0, 1, 2}), cellsOfKinds({2, 4, 0}, protocol)).labelOf,
                  eachRepeated({2, unassigned, 0}));
    }
}

TEST(LabelTransfer, JudgesASampleOfOneKindWithoutOthersToCompareWith) {
    const LabelProfiles profiles = profilesOfKinds({0, 1, 2}, {0, 1, 2});
    EXPECT_EQ(transferTo(profiles, cellsOfKinds({1}, 2)).labelOf, eachRepeated({1}));
    EXPECT_EQ(transferTo(profiles, cellsOfKinds({5}, 2)).labelOf, eachRepeated({unassigned}));
}

TEST(LabelTransfer, ABroadLabelNamesEachOfItsKinds) {
    const LabelProfiles profiles = profilesOfKinds({0, 1, 2, 3}, {0, 0, 0, 1});
    EXPECT_EQ(std::ranges::count(profiles.labelOf, 0), 3);
    EXPECT_EQ(transferTo(profiles, cellsOfKinds({0, 1, 2, 3}, 2)).labelOf, eachRepeated({0, 0, 0, 1}));
}

TEST(LabelTransfer, TheFitOfALoneCellIsPearsonsCorrelation) {
    const LabelProfiles profiles = profilesOfKinds({0, 1}, {0, 1});
    const Rows rows = cellsOfKinds({1}, 2);
    const double total = std::accumulate(rows[0].begin(), rows[0].end(), 0.0), n = transferGenes;
    double x = 0, y = 0, xx = 0, yy = 0, xy = 0;
    for (int gene = 0; gene < transferGenes; ++gene) {
        const double a = std::log1p(1e4 * rows[0][gene] / total);
        const double b = std::log1p(1e4 * profiles.shares.row(profiles.count() - 1)[gene]);
        std::tie(x, y, xx, yy, xy) = std::tuple(x + a, y + b, xx + a * a, yy + b * b, xy + a * b);
    }
    EXPECT_NEAR(transferTo(profiles, rows, {.neighbours = 0}).fit[0],
                (n * xy - x * y) / std::sqrt((n * xx - x * x) * (n * yy - y * y)), 1e-4);
}

TEST(LabelTransfer, ThreadsChangeNothing) {
    const std::vector kinds{0, 1, 2, 3, 4, 5, 0, 1};
    const LabelProfiles profiles = profilesOfKinds({0, 1, 2, 3}, {0, 0, 1, 2});
    EXPECT_EQ(profiles, profilesOfKinds({0, 1, 2, 3}, {0, 0, 1, 2}, 3));
    EXPECT_EQ(transferTo(profiles, cellsOfKinds(kinds, 2)), transferTo(profiles, cellsOfKinds(kinds, 2), {}, 3));
}

}  // namespace
}  // namespace cellproof
