#include <gtest/gtest.h>

#include <cmath>
#include <numbers>

#include "base/random.hpp"
#include "io/hdf5/writer.hpp"
#include "made_cells.hpp"

namespace cellproof {
namespace {

class Values : public testing::Test, protected ScratchFolder {
protected:
    Survey surveyOf(const std::function<double(int, double)>& change, const Choices& choices = {}) {
        return survey(cells.withValues(change).files(""), choices);
    }

    /// Follows depth only roughly, as scran's does.
    double sizeFactor(int cell) const { return cells.total(cell) / 500 * (0.85 + 0.03 * (cell % 11)); }

    double share() { return random.below(1000) / 1000.0; }

    std::string layerOf(const MadeCells& main, const std::vector<std::pair<std::string, MadeCells>>& layers) {
        const InputFile file = write("a.h5ad", "");
        hdf5::writeFile(file, hdf5::Packing::none, [&](const hdf5::Writer& root) {
            root.frame("obs", cells.barcodes, {});
            root.frame("var", cells.genes.symbols, {});
            root.sparse("X", countsFrom(main.rows), Task());
            const hdf5::Writer group = root.dictionary("layers");
            for (const auto& [name, layer] : layers) group.sparse(name, countsFrom(layer.rows), Task());
        });
        return guessOf(surveyInput(std::vector{file}, Task()), "layer");
    }

    const MadeCells cells{1, 60};
    Random random{Seed{2}};
};

TEST_F(Values, CorrectedCountsAreCounts) {
    const auto subtracted = [&](int, double count) { return count == 0 ? 0 : count - 0.1 * share(); };
    const auto contaminated = [&](int, double count) { return count * (1 - 0.7 * std::pow(share(), 3)); };
    const auto shrunk = [](int cell, double count) { return count * (0.85 + 0.01 * (cell % 10)); };
    const auto sharedOut = [&](int, double count) { return count > 0 && share() < 0.6 ? count + share() : count; };
    EXPECT_EQ(surveyOf(subtracted).values, ValueKind::counts);
    EXPECT_EQ(surveyOf(contaminated).values, ValueKind::counts);
    EXPECT_EQ(surveyOf(shrunk).values, ValueKind::counts);
    EXPECT_EQ(surveyOf(sharedOut).values, ValueKind::counts);
}

TEST_F(Values, NormalisedValuesAreNot) {
    for (const double total : {150.0, 500.0, 1e6}) {
        EXPECT_EQ(surveyOf([&](int cell, double count) { return total * count / cells.total(cell); }).values,
                  ValueKind::normalised);
    }
    for (const double scale : {0.1, 1.0}) {
        EXPECT_EQ(surveyOf([&](int cell, double count) { return scale * count / sizeFactor(cell); }).values,
                  ValueKind::normalised);
    }
    const auto perLength = [&](int cell, double count) { return 20 * count / sizeFactor(cell) / (0.2 + share()); };
    EXPECT_EQ(surveyOf(perLength).values, ValueKind::normalised);
}

TEST_F(Values, ShowTheBaseOfTheirLogarithm) {
    for (const double base : {2.0, std::numbers::e, 10.0}) {
        for (const auto& [scale, pseudocount] : {std::pair(1.0, 1.0), {0.2, 1.0}, {400.0, 1.0}, {1.0, 3.0}}) {
            const Survey found = surveyOf([&](int cell, double count) {
                return std::log(pseudocount + scale * count / sizeFactor(cell)) / std::log(base);
            });
            EXPECT_EQ(found.values, ValueKind::logged) << base << " " << scale << " " << pseudocount;
            EXPECT_EQ(found.logBase, base) << scale << " " << pseudocount;
        }
    }
}

TEST_F(Values, ShowTheBaseAfterACorrectionToo) {
    const auto logged = [&](int cell, double count) {
        return count == 0 ? 0 : std::log2(1 + (count - 0.05 * share()) / sizeFactor(cell));
    };
    EXPECT_EQ(surveyOf(logged).logBase, 2);
}

TEST_F(Values, TakeAChosenBaseWhereTheyShowNone) {
    const auto blurred = [&](int, double count) { return std::log2(1 + 20 * count * (0.2 + share())); };
    EXPECT_EQ(guessOf(surveyOf(blurred), "log-base"), "e");
    EXPECT_EQ(surveyOf(blurred, {{"log-base", "2"}}).logBase, 2);
}

TEST_F(Values, ALayerIsReadOnlyIfItHoldsTheExpression) {
    const auto logged = [](const MadeCells& counts) {
        return counts.withValues([](int, double count) { return std::log1p(3 * count); });
    };
    const MadeCells most = cells.withValues([&](int, double count) { return share() < 0.8 ? count : 0; });
    const MadeCells few = cells.withValues([&](int, double count) { return share() < 0.1 ? count : 0; });
    const MadeCells mask = cells.withValues([](int, double count) { return count > 0; });
    const MadeCells corrected = cells.withValues([](int, double count) { return 0.93 * count; });
    EXPECT_EQ(layerOf(logged(cells), {{"ambiguous", few}, {"spliced", most}, {"unspliced_counts", most}}), "X");
    EXPECT_EQ(layerOf(logged(cells), {{"edited", few}, {"detected", mask}}), "X");
    EXPECT_EQ(layerOf(logged(most), {{"ambiguous", few}, {"spliced", most}}), "spliced");
    EXPECT_EQ(layerOf(logged(cells), {{"ambiguous", few}, {"original", cells}}), "original");
    EXPECT_EQ(layerOf(corrected, {{"decontXcounts", corrected}}), "decontXcounts");
}

}  // namespace
}  // namespace cellproof
