#include "plots/genes.hpp"

#include <gtest/gtest.h>

#include "base/split.hpp"
#include "plots/cell_heatmap.hpp"
#include "plots/composition.hpp"
#include "plots/printed_texts.hpp"

namespace cellproof::plots {
namespace {

/// Cells of long-named types and two conditions, of which every seventh has none.
struct PlottedCells {
    std::vector<std::vector<float>> values;
    std::vector<CellValues> genes;
    Groups types, conditions;

    PlottedCells(int geneCount, int typeCount, int cells) : values(geneCount) {
        Texts names;
        for (int type = 0; type < typeCount; ++type)
            names.push_back("Distal convoluted tubule cells " + std::to_string(type));
        std::vector<float> typeOf, conditionOf;
        for (int cell = 0; cell < cells; ++cell) {
            typeOf.push_back(cell % typeCount);
            conditionOf.push_back(cell % 7 == 0 ? -1 : cell / typeCount % 2);
            for (int gene = 0; gene < geneCount; ++gene)
                values[gene].push_back(std::max(0., 3 * std::sin(cell * (gene + 1.3)) + cell % typeCount % 2));
        }
        for (int gene = 0; gene < geneCount; ++gene) genes.push_back({"SLC12A" + std::to_string(gene), values[gene]});
        types = columnGroups("type", typeOf, names, {});
        conditions = columnGroups("condition", conditionOf, {"control", "drug"}, {});
    }
};

Texts csvRow(const Figure& figure, int row) {
    return splitWords(splitWords(figure.numbers(), "\r\n").at(row), ",");
}

TEST(GenePlots, HaveTheNumbersOfPlainSums) {
    const PlottedCells cells(3, 2, 200);
    const Figure dots = dotPlot(cells.genes, cells.conditions, {}), tiles = heatmap(cells.genes, cells.conditions, {});
    EXPECT_TRUE(dots.caption.starts_with("29 cells without a value for condition are left out."));
    for (int gene = 0; gene < 3; ++gene) {
        std::array<double, 2> sum{}, detected{}, count{};
        for (int cell = 0; cell < 200; ++cell) {
            if (cell % 7 == 0) continue;
            sum[cell / 2 % 2] += cells.values[gene][cell];
            detected[cell / 2 % 2] += cells.values[gene][cell] > 0;
            ++count[cell / 2 % 2];
        }
        for (const int level : {0, 1}) {
            const Texts row = csvRow(dots, 1 + 2 * gene + level);
            EXPECT_EQ(row[1], level == 0 ? "control" : "drug");
            EXPECT_EQ(std::stod(row[2]), count[level]);
            EXPECT_NEAR(std::stod(row[3]), sum[level] / count[level], 1e-4);
            EXPECT_NEAR(std::stod(row[4]), detected[level] / count[level], 1e-4);
            const bool higher = sum[level] / count[level] > sum[1 - level] / count[1 - level];
            EXPECT_NEAR(std::stod(csvRow(tiles, 1 + 2 * gene + level)[4]), (higher ? 1 : -1) / std::sqrt(2), 1e-3);
        }
    }
}

TEST(GenePlots, SplitViolinsAndCompositionCountTheSameCells) {
    const PlottedCells cells(1, 2, 200);
    int count = 0;
    double sum = 0;
    for (int cell = 1; cell < 200; cell += 4) {
        count += cell % 7 != 0;
        sum += cell % 7 != 0 ? cells.values[0][cell] : 0;
    }
    const Texts violin = csvRow(violins(cells.genes, cells.types, {}, &cells.conditions), 3);
    EXPECT_EQ(violin[1] + violin[2], cells.types.names[1] + "control");
    EXPECT_EQ(std::stoi(violin[3]), count);
    EXPECT_NEAR(std::stod(violin[4]), sum / count, 1e-4);

    const Texts byCondition = csvRow(composition(cells.types, cells.conditions, {}), 2);
    const Texts byType = csvRow(composition(cells.types, cells.conditions, {.typesAsBars = true}), 3);
    EXPECT_EQ(byCondition[0], "control");
    EXPECT_EQ(byType[1], "control");
    EXPECT_EQ(std::stoi(byCondition[2]), count);
    EXPECT_NEAR(std::stod(byCondition[3]), double(count) / cells.conditions.sizes[0], 1e-4);
    EXPECT_NEAR(std::stod(byType[3]), count / 86., 1e-4);
}

TEST(GenePlots, SingleCellsStandByGroupWithTheUngroupedLast) {
    const PlottedCells cells(2, 2, 50);
    const CellHeatmap map = cellHeatmap(cells.genes, cells.conditions, false);
    EXPECT_EQ(map.cells.front(), 1);
    EXPECT_EQ(map.cells.back(), 49);
    for (int column = 0; column < 50; ++column)
        EXPECT_EQ(map.figure.matrix.at(1, column), cells.values[1][map.cells[column]]);
    EXPECT_TRUE(std::isnan(map.figure.bars[0].values.back()));
}

TEST(BestMarkers, FollowTheGroupsAndRepeatNoGene) {
    model::Clustering clustering{.clusters = 3};
    clustering.names = std::optional(Texts{"T cells", "B cells", "T cells"});
    const model::Markers markers{.top = {{{"CD3E"}, {"CD74"}, {"IL7R"}}, {{"MS4A1"}, {"CD74"}, {"CD19"}}, {{"CD8A"}}}};
    const Groups groups = clusterGroups(std::vector<float>{0, 1, 2}, clustering, {});
    EXPECT_EQ(bestMarkers(markers, groups, 2), (Texts{"MS4A1", "CD74", "CD3E", "IL7R"}));
}

TEST(GenePlots, CutAndCoverNoNameAtAnyWidth) {
    for (const auto& [geneCount, typeCount] :
         {std::pair(30, 20), std::pair(1, 20), std::pair(3, 4), std::pair(70, 35)}) {
        const PlottedCells cells(geneCount, typeCount, 300);
        Texts names = cells.types.names;
        for (const CellValues& gene : cells.genes) names.push_back(gene.name);
        const CellHeatmap single = cellHeatmap(cells.genes, cells.types, true);
        for (const float width : {320, 412, 552, 680, 843}) {
            expectWholeAndApart(dotPlot(cells.genes, cells.types, {}), width, names);
            expectWholeAndApart(heatmap(cells.genes, cells.types, {}), width, names);
            expectWholeAndApart(violins(cells.genes, cells.types, {}), width, names);
            expectWholeAndApart(violins(cells.genes, cells.types, {}, &cells.conditions), width, names);
            if (typeCount <= 20) expectWholeAndApart(single.part({}, single.figure.matrix.whole()), width, names);
            for (const bool typesAsBars : {false, true})
                expectWholeAndApart(composition(cells.types, cells.conditions, {.typesAsBars = typesAsBars}), width,
                                    cells.types.names);
        }
    }
}

TEST(GenePlots, KeepTheLongNumbersOfMeasuresApart) {
    PlottedCells cells(3, 16, 300);
    for (int measure = 0; measure < 3; ++measure) {
        for (float& value : cells.values[measure]) value = (value - (measure == 2 ? 1 : 0)) * std::pow(40, 2 - measure);
        cells.genes[measure].gene = false;
    }
    for (int width = 320; width < 850; width += 37)
        expectWholeAndApart(violins(cells.genes, cells.types, {}), width, cells.types.names);
}

}  // namespace
}  // namespace cellproof::plots
