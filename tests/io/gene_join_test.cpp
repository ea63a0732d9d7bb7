#include <gtest/gtest.h>

#include <algorithm>

#include "made_cells.hpp"

namespace cellproof {
namespace {

class GeneJoin : public testing::Test, protected ScratchFolder {
protected:
    Survey join(const MadeCells& first, const MadeCells& second, const Choices& choices = {}) {
        return survey(first.files("a/") + second.files("b/"), choices);
    }

    static MadeCells detectedOnly(const MadeCells& cells) {
        return cells.withGenes(
            [&](int gene) { return std::ranges::any_of(cells.rows, [&](const auto& row) { return row[gene] > 0; }); });
    }

    /// Expects each gene to have the counts that `cells` have under its symbol.
    static void expectCounts(const Survey& found, const MadeCells& cells) {
        const Rows rows = allRows(found);
        for (int gene = 0; gene < found.genes.count(); ++gene) {
            const int place = std::stoi(found.genes.symbols[gene].substr(1));
            for (std::size_t cell = 0; cell < rows.size(); ++cell) ASSERT_EQ(rows[cell][gene], cells.rows[cell][place]);
        }
    }

    MadeCells a{1, 30, 3000};
    MadeCells b{2, 30, 3000};
};

TEST_F(GeneJoin, KeepsGenesThatOnlySomeSamplesDetected) {
    for (auto& row : a.rows) row[0] = 0;  // The treatment induces the most abundant gene.
    const Survey found = join(detectedOnly(a), detectedOnly(b));
    EXPECT_EQ(found.genes.count(), detectedOnly(a + b).genes.count());
    expectCounts(found, a + b);
    EXPECT_EQ(guessOf(found, "unlisted-genes"), "zero");
    const Survey shared = join(detectedOnly(a), detectedOnly(b), {{"unlisted-genes", "unmeasured"}});
    EXPECT_EQ(std::ranges::count(shared.genes.symbols, "G0"), 0);
    EXPECT_EQ(join(detectedOnly(a), b).genes.count(), 3000);
}

TEST_F(GeneJoin, JoinsPanelsAndReferencesOnWhatTheyShare) {
    const auto panel = [](const MadeCells& cells, int without) {
        return cells.withGenes([&](int gene) { return gene < 300 && gene % 3 != without; });
    };
    const Survey panels = join(panel(a, 0), panel(b, 1));
    EXPECT_EQ(panels.genes.count(), 100);
    expectCounts(panels, a + b);
    EXPECT_EQ(join(a.withGenes([](int gene) { return gene < 2950; }), b).genes.count(), 2950);
}

TEST_F(GeneJoin, NeverTrustsIdsThatContradictTheirSymbols) {
    for (const std::string prefix : {"unknown_", "ENSG0"}) {
        const auto numbered = [&](MadeCells cells) {
            for (int gene = 0; gene < cells.genes.count(); ++gene)
                cells.genes.ids[gene] = prefix + std::to_string(gene);
            return cells;
        };
        const Survey found = join(numbered(detectedOnly(a)), numbered(detectedOnly(b)));
        EXPECT_EQ(found.genes.count(), detectedOnly(a + b).genes.count());
        EXPECT_EQ(found.genes.ids, found.genes.symbols);
        expectCounts(found, a + b);
    }
}

TEST_F(GeneJoin, FollowsEnsemblIdsThroughVersionsAndNewSymbols) {
    for (std::string& id : b.genes.ids) id += ".7";
    for (int gene = 0; gene < 1500; ++gene) b.genes.symbols[gene] += "new";
    EXPECT_EQ(join(a, b).genes, a.genes);
}

TEST_F(GeneJoin, UsesSymbolsWhereASampleHasNoIds) {
    a.genes.ids = a.genes.symbols;
    const Survey found = join(a, b);
    EXPECT_EQ(found.genes, b.genes);
    expectCounts(found, a + b);
}

}  // namespace
}  // namespace cellproof
