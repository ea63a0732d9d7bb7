#include <gtest/gtest.h>

#include <cmath>

#include "base/random.hpp"
#include "figure/heatmap_figure.hpp"
#include "figure/map_figure.hpp"
#include "figure/svg.hpp"
#include "figure/table_csv.hpp"

namespace cellproof {
namespace {

int timesIn(const std::string& svg, const std::string& part) {
    int times = 0;
    for (auto place = svg.find(part); place != std::string::npos; place = svg.find(part, place + 1)) ++times;
    return times;
}

std::string svgSaying(const std::string& text) {
    return figureSvg({text, 20, [&](Canvas& canvas, Box box) { canvas.text(box.centre(), text, {}); }}, 600);
}

TEST(Svg, KeepsMarkupAsText) {
    const std::string svg = svgSaying("</script><img onerror=x> & %s é");
    EXPECT_EQ(timesIn(svg, ">&lt;/script&gt;&lt;img onerror=x&gt; &amp; %s é<"), 3);
    EXPECT_EQ(timesIn(svg, "<img"), 0);
}

TEST(Svg, ReplacesWhatXmlForbids) {
    for (const std::string bad : {"\x01", "\x7F", "\xE9", "\x80", "\xFF"})
        EXPECT_EQ(timesIn(svgSaying("x" + bad + "y"), ">x y<"), 3);
    EXPECT_EQ(timesIn(svgSaying("x\xEF\xBF\xBF\xED\xA0\x80y"), ">x      y<"), 3);
    EXPECT_EQ(timesIn(svgSaying("γδ 細胞 🧬"), ">γδ 細胞 🧬<"), 3);
}

TEST(Svg, WrapsItsTitleByTheGivenMeasure) {
    const Figure figure{"one two three", 10, [](Canvas&, Box) {}};
    EXPECT_EQ(timesIn(figureSvg(figure, 124), "<text"), 1);
    const std::string svg = figureSvg(figure, 124, [](std::string_view text, bool) { return 10.f * text.size(); });
    EXPECT_EQ(timesIn(svg, ">one two</text>") + timesIn(svg, ">three</text>"), 2);
}

TEST(Svg, SharesAPathAndSkipsShapesWithoutAPlace) {
    const auto dots = [](Canvas& canvas, Box) {
        for (const float x : {1.f, NAN, 3.f}) canvas.circle({x, 2}, 1, rgb(0x102030));
    };
    EXPECT_EQ(timesIn(figureSvg({"", 10, dots}, 100), "d=\"M1 2h.01M3 2h.01\""), 1);
}

TEST(MapFigure, DrawsOnlyCellsInViewAndOpaqueOnesInFront) {
    MapPlot plot{.positions = {0, 0, 0, 0, 1, 1, 9, 9},
                 .colours = {rgb(0xAA0000), rgb(0xBB0000).withAlpha(.3f), rgb(0xCC0000), rgb(0xDD0000)},
                 .window = Box{-2, -2, 2, 2}};
    const std::string svg = figureSvg(mapFigure(plot, 400), 400);
    EXPECT_EQ(timesIn(svg, "h.01"), 2);
    EXPECT_EQ(timesIn(svg, "#aa0000") + timesIn(svg, "#cc0000"), 2);
}

TEST(MapFigure, StaysSmallWithManyCells) {
    Random random({1});
    const auto normal = [&] { return static_cast<float>(random.normal()); };
    MapPlot plot;
    for (int cell = 0; cell < 300'000; ++cell) {
        const int group = cell % 9, row = group / 3;
        plot.positions.insert(plot.positions.end(), {8 * (group % 3) + normal(), 8 * row + normal()});
        plot.colours.push_back(categoryColour(group));
    }
    for (int entry = 0; entry < 500; ++entry) plot.legend.push_back({std::to_string(entry), {}});
    const std::string svg = figureSvg(mapFigure(plot, 640), 640);
    EXPECT_GT(timesIn(svg, "h.01"), 10'000);
    EXPECT_LT(svg.size(), 600'000);
    EXPECT_EQ(timesIn(svg, ">and 381 more<"), 1);
}

TEST(HeatmapFigure, JoinsEqualNeighboursAndNamesItsGenes) {
    const HeatmapFigure heatmap{.matrix = {2, 3, {0, 0, 1, 1, 1, 1}, {"level"}}, .genes = {"CD3E", "MS4A1"}};
    HeatmapFigure striped = heatmap;
    striped.matrix.values = {0, 1, 0, 1, 0, 1};
    const auto svgOf = [](const HeatmapFigure& given) {
        return figureSvg(heatmapFigure("", given, given.matrix.whole()), 500);
    };
    EXPECT_EQ(timesIn(svgOf(striped), "H") - timesIn(svgOf(heatmap), "H"), 3);
    EXPECT_EQ(timesIn(svgOf(heatmap), ">MS4A1<"), 1);
}

TEST(TableCsv, WritesNumbersPlainlyAndKeepsTextFromRunning) {
    const std::vector<std::vector<std::string>> rows{
        {"=1+1", "2,700"}, {"007", "−0.50"}, {"%s, \"x\"", "30%"}, {"1e5", "-1+1"}};
    EXPECT_EQ(tableCsv(
                  {"Name", "Cells"}, rows.size(), [&](int row, int column) { return rows[row][column]; },
                  [](int column) { return column == 1; }),
              "Name,Cells\n'=1+1,2700\n007,-0.5\n\"%s, \"\"x\"\"\",30%\n1e5,'-1+1\n");
}

}  // namespace
}  // namespace cellproof
