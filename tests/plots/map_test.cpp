#include "plots/map.hpp"

#include <gtest/gtest.h>

#include <cmath>

#include "base/random.hpp"
#include "figure/pdf.hpp"
#include "figure/svg.hpp"
#include "plots/files.hpp"

namespace cellproof::plots {
namespace {

SharedValues cellsWith(std::vector<float> values) {
    return std::make_shared<std::vector<float>>(std::move(values));
}

int timesInMap(const Figure& figure, const std::string& part) {
    const std::string svg = printedSvg(figure, columnAndAHalf);
    int times = 0;
    for (auto place = svg.find(part); place != std::string::npos; place = svg.find(part, place + 1)) ++times;
    return times;
}

CellMap fourCells() {
    return {cellsWith({0, 0, 0, 0, 1, 1, 9, 9})};
}

MapColouring threeTypes() {
    return {
        "Cell types", cellsWith({-1, 0, 1, 2}), {{"B", rgb(0xAA0000)}, {"=T", rgb(0xBB0000)}, {"NK", rgb(0xCC0000)}}};
}

TEST(MapOf, NamesItsAxesGroupsAndWhatIsLeftOut) {
    const Figure figure = mapOf(fourCells(), threeTypes());
    for (const char* text : {">UMAP 1<", ">UMAP 2<", ">B<", ">=T<", ">NK<"})
        EXPECT_EQ(timesInMap(figure, text), 1) << text;
    EXPECT_EQ(figure.name, "UMAP, Cell types");
    EXPECT_EQ(figure.caption, "4 cells. Grey: 1 in no group shown.");
    EXPECT_EQ(figure.numbers(), "umap_1,umap_2,Cell types\n0,0,\n0,0,B\n1,1,'=T\n9,9,NK\n");
}

TEST(MapOf, DrawsOnlyCellsInViewAndThoseWithAGroupInFront) {
    CellMap map = fourCells();
    map.window = Box{-2, -2, 2, 2};
    const Figure figure = mapOf(map, threeTypes());
    EXPECT_EQ(timesInMap(figure, "h.01"), 2);
    EXPECT_EQ(timesInMap(figure, "#aa0000") + timesInMap(figure, "#bb0000"), 2);
    EXPECT_EQ(timesInMap(figure, ">NK<"), 0);
}

TEST(MapOf, GivesEachGeneItsOwnScaleAndTheUnit) {
    const Figure figure =
        mapGridOf(fourCells(), "Markers",
                  {expressionOf("CD3E", cellsWith({0, 0, 0, 2.5})), expressionOf("LYZ", cellsWith({0, 4, 0, 0}))});
    for (const char* text :
         {">≥ 2.5<", ">≥ 4<", "ln(1 + counts per 10,000)<", "font-style=\"italic\" font-weight=\"bold\">LYZ<"})
        EXPECT_EQ(timesInMap(figure, text), 1) << text;
}

TEST(MapOf, SplitsTheCellsOnOneScale) {
    const Figure figure = splitMapOf(fourCells(), expressionOf("LYZ", cellsWith({1, 4, 0, 2})),
                                     {"condition", cellsWith({0, 2, 2, NAN}), {{"ctrl"}, {"unused"}, {"stim"}}});
    for (const char* text : {">ctrl (1 cell)<", ">stim (2 cells)<", ">≥ 4<"})
        EXPECT_EQ(timesInMap(figure, text), 1) << text;
    EXPECT_EQ(timesInMap(figure, "unused"), 0);
    EXPECT_EQ(timesInMap(figure, "h.01"), 3);
    EXPECT_TRUE(figure.caption.ends_with("Left out: 1 without a value for condition."));
}

TEST(MapOf, CopesWithIdenticalCellsAndWithNone) {
    EXPECT_EQ(timesInMap(mapOf({cellsWith({5000, 5000, 5000, 5000})}, expressionOf("LYZ", cellsWith({0, 0}))), "h.01"),
              1);
    EXPECT_EQ(timesInMap(mapOf({cellsWith({})}, threeTypes()), "h.01"), 0);
}

TEST(MapOf, StaysSmallWithManyCellsAndGroups) {
    Random random({1});
    std::vector<float> positions, groups;
    for (int cell = 0; cell < 100'000; ++cell) {
        const int group = cell % 9, row = group / 3;
        for (const int centre : {group % 3, row}) positions.push_back(8 * centre + random.normal());
        groups.push_back(group);
    }
    MapColouring colouring{"Clusters", cellsWith(groups)};
    for (int group = 0; group < 500; ++group)
        colouring.groups.push_back({std::to_string(group), categoryColour(group)});
    const Figure figure = mapOf({cellsWith(positions)}, colouring);
    EXPECT_GT(timesInMap(figure, "h.01"), 10'000);
    EXPECT_EQ(timesInMap(figure, ">and 381 more<"), 1);
    EXPECT_LT(printedSvg(figure, twoColumns).size(), 900'000);
    EXPECT_LT(printedPdf(figure, twoColumns).size(), 300'000);
}

TEST(FigureFiles, SayWhatTheyShowAndLeaveNoFolder) {
    EXPECT_EQ(fileStem("Volcano, CD14+ monocytes: “stim”"), "volcano-cd14+-monocytes-stim");
    EXPECT_EQ(fileStem("../制御性\\T\n細胞/."), "制御性-t-細胞");
    EXPECT_EQ(fileStem(std::string(300, 'a')).size(), 100);
    model::State state;
    state.input.emplace().name = "Kidney.h5ad";
    EXPECT_EQ(downloadStem(state, "UMAP, Cell types"), "kidney-umap-cell-types");
    state.presentation.name = "Day 3.5";
    state.summary.simulated = state.summary.exploratory = true;
    EXPECT_EQ(downloadStem(state, "Violins"), "day-3-5-simulated-exploratory-violins");
}

}  // namespace
}  // namespace cellproof::plots
