#include "io/simulated_blood.hpp"

#include <gtest/gtest.h>

#include <cmath>
#include <numeric>
#include <set>
#include <stdexcept>

#include "io/simulation.hpp"
#include "support/examples.hpp"

namespace cellproof {
namespace {

CountMatrix readAll(const Survey& survey) {
    std::vector<int> cells(survey.cellIds.size());
    std::iota(cells.begin(), cells.end(), 0);
    return readCounts(survey, cells, Task(3));
}

double mean(const std::vector<float>& values) {
    return std::accumulate(values.begin(), values.end(), 0.0) / static_cast<double>(values.size());
}

class SimulatedBlood : public testing::Test {
protected:
    static const Survey& survey() {
        static const Survey blood = simulatedBlood();
        return blood;
    }

    static const CountMatrix& counts() {
        static const CountMatrix all = readAll(survey());
        return all;
    }

    static CountMatrix tube(const std::string& name) {
        std::vector<int> cells;
        for (int cell = 0; cell < counts().cells(); ++cell) {
            if (survey().sampleOf.textOf(cell) == name) cells.push_back(cell);
        }
        return counts().selectCells(cells);
    }

    /// The mean count in the tube of the genes whose symbols start with `prefix`, summed.
    static double meanTotal(const std::string& name, const std::string& prefix = "") {
        const CountMatrix cells = tube(name);
        double total = 0;
        for (int cell = 0; cell < cells.cells(); ++cell) {
            cells.forEachEntry(cell, [&](int gene, float value) {
                if (survey().genes.symbols[gene].starts_with(prefix)) total += value;
            });
        }
        return total / cells.cells();
    }

    static double share(const std::string& name, const std::string& prefix) {
        return meanTotal(name, prefix) / meanTotal(name);
    }
};

TEST_F(SimulatedBlood, HasTheTenTubesAndSaysThatItIsSimulated) {
    std::vector<std::string> names;
    for (const auto& sample : survey().samples) {
        names.push_back(sample.name);
        EXPECT_TRUE(sample.format.starts_with("Simulated"));
        const CountMatrix cells = tube(sample.name);
        EXPECT_EQ(cells.cells(), sample.cells);
        EXPECT_NEAR(static_cast<double>(sample.entries) / static_cast<double>(cells.nonzeros()), 1, 0.3);
    }
    EXPECT_EQ(names,
              (std::vector<std::string>{"b_cells", "cd14_monocytes", "cd34", "cd4_t_helper", "cd56_nk", "cytotoxic_t",
                                        "memory_t", "naive_cytotoxic", "naive_t", "regulatory_t"}));
    EXPECT_NE(survey().notes.at(0).find("simulated"), std::string::npos);
    EXPECT_EQ(std::set(survey().cellIds.begin(), survey().cellIds.end()).size(), counts().cells());
    EXPECT_EQ(std::set(survey().genes.symbols.begin(), survey().genes.symbols.end()).size(), counts().genes());
}

TEST_F(SimulatedBlood, ACellIsTheSameWhateverElseIsReadAndOnAnyThread) {
    const std::vector<int> some = Random(Seed{1}).sample(counts().cells(), 200);
    EXPECT_EQ(rowsOf(readCounts(simulatedBlood(), some, Task(1))), rowsOf(counts().selectCells(some)));
}

TEST_F(SimulatedBlood, EveryPanelGeneMarksItsTube) {
    const std::vector<std::pair<std::string, std::vector<std::string>>> panels = {
        {"naive_cytotoxic", {"CD3D", "CD3E", "CD3G", "CD8A", "CD8B"}},
        {"b_cells", {"CD79A", "CD79B", "MS4A1", "CD19"}},
        {"cd14_monocytes", {"CD14", "LYZ", "S100A8", "S100A9", "FCN1"}},
        {"cd56_nk", {"GNLY", "NKG7", "KLRF1", "NCAM1"}},
        {"cd34", {"CD34"}},
        {"regulatory_t", {"FOXP3"}},
    };
    for (const auto& [name, genes] : panels) {
        const std::string other = name == "b_cells" ? "naive_t" : "b_cells";
        for (const auto& gene : genes) EXPECT_GT(share(name, gene), 5 * share(other, gene)) << gene;
    }
}

TEST_F(SimulatedBlood, BroadTubesContainTheNarrowOnes) {
    EXPECT_GT(share("cd4_t_helper", "S100A4"), 1.3 * share("naive_t", "S100A4"));
    EXPECT_GT(share("cd4_t_helper", "CCR7"), 1.3 * share("memory_t", "CCR7"));
    EXPECT_GT(share("cytotoxic_t", "GZMK"), 3 * share("naive_cytotoxic", "GZMK"));
    EXPECT_GT(share("cytotoxic_t", "CCR7"), 0.4 * share("naive_cytotoxic", "CCR7"));
    EXPECT_GT(share("cd34", "LYZ"), 5 * share("naive_t", "LYZ"));
}

TEST_F(SimulatedBlood, TubesDifferTechnically) {
    EXPECT_GT(meanTotal("cd34"), 2 * meanTotal("b_cells"));
    EXPECT_GT(meanTotal("b_cells"), 1.3 * meanTotal("cd14_monocytes"));
    EXPECT_GT(share("cd14_monocytes", "MT-"), 1.5 * share("naive_t", "MT-"));
}

Simulation twoGenes() {
    return {
        .programmes = {{"both", {{1, "A"}, {3, "B"}}}},
        .types = {{"type", 1, {{"both"}}}},
        .samples = {{"sample", 20000, 40, 0, {{"type", 1}}}},
    };
}

TEST(Simulation, CountsHaveTheMomentsOfTheModel) {
    const CountMatrix counts = readAll(surveySimulation(twoGenes()));
    std::vector<float> values = counts.gene(0);
    // A has a quarter of the depth, which is log-normal with median 40 and spread 0.3.
    const double expected = 10 * std::exp(0.09 / 2);
    const double expectedSquare = 100 * std::exp(2 * 0.09);
    EXPECT_NEAR(mean(values), expected, 0.2);
    EXPECT_NEAR(mean(counts.gene(1)), 3 * expected, 0.6);
    for (float& value : values) value *= value;
    EXPECT_NEAR(mean(values), expected + expectedSquare * (1 + 1.0 / 4), 6);
}

TEST(Simulation, RefusesAnUndefinedName) {
    Simulation simulation = twoGenes();
    simulation.samples[0].mixture[0].type = "misspelt";
    EXPECT_THROW(surveySimulation(simulation), std::invalid_argument);
}

}  // namespace
}  // namespace cellproof
