#include "refine/icim.hpp"

#include <gtest/gtest.h>

#include <set>

#include "support/examples.hpp"
#include "support/reference.hpp"

namespace cellproof {
namespace {

void expectAsNumPy(const Reference& reference, const std::string& mode, IcimOptions options) {
    options.seeds = static_cast<int>(reference.number("seeds"));
    const IcimResult result = icim(reference.counts("counts"), options, Task());
    ASSERT_EQ(result.populations.size(), reference.size(mode));
    ASSERT_GE(result.populations.size(), 3);
    std::set<int> genes;
    for (int place = 0; place < reference.size(mode); ++place) {
        const std::string path = mode + "/" + std::to_string(place);
        const IcimPopulation& population = result.populations[place];
        EXPECT_EQ(population.cells, reference.number(path + "/cells")) << path;
        EXPECT_EQ(population.genes, reference.integers(path + "/genes")) << path;
        EXPECT_EQ(population.sides[1], reference.integers(path + "/smaller")) << path;
        if (population.split()) genes.insert(population.genes.begin(), population.genes.end());
    }
    EXPECT_EQ(result.genes, std::vector(genes.begin(), genes.end()));
    EXPECT_EQ(result, icim(reference.counts("counts"), options, Task(3)));
}

}  // namespace

TEST(Icim, MatchesNumPyWhenStoppingBySimilarity) {
    expectAsNumPy(Reference("icim"), "similarity", {});
}

TEST(Icim, MatchesNumPyWhenStoppingBySizeWithGeneLists) {
    const Reference reference("icim");
    expectAsNumPy(reference, "size",
                  {.seedLists = {reference.integers("seedList")},
                   .excluded = reference.integers("excluded"),
                   .maxDistance = std::nullopt,
                   .minCells = 50});
}

TEST(Icim, DiscardsTheGenesOfARejectedSplit) {
    const IcimResult result = icim(Reference("icim").counts("counts"), {.maxDistance = -1}, Task());
    ASSERT_EQ(result.populations.size(), 1);
    EXPECT_FALSE(result.populations[0].genes.empty());
    EXPECT_TRUE(result.genes.empty());
}

TEST(Icim, FindsNothingAmongEqualCells) {
    EXPECT_TRUE(icim(countsFrom(Rows(30, {5, 0, 2, 9})), {}, Task()).genes.empty());
}

}  // namespace cellproof
