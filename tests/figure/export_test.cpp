#include <gtest/gtest.h>

#include <cmath>

#include "figure/heatmap_figure.hpp"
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

TEST(Svg, WrapsItsTitleAndCaptionAlsoWithoutSpaces) {
    const Figure figure{
        .title = "one two three", .height = 10, .draw = [](Canvas&, Box) {}, .caption = "制御性細胞と記憶細胞"};
    EXPECT_EQ(timesIn(figureSvg(figure, 200), "<text"), 2);
    const std::string svg = figureSvg(figure, 80);
    for (const char* line : {">one two<", ">three<", ">制御性細胞<", ">と記憶細胞<"})
        EXPECT_EQ(timesIn(svg, line), 1) << svg;
}

TEST(Svg, HasSevenPointTextAtTheWidthAskedFor) {
    const std::string svg = printedSvg({"", 10, [](Canvas&, Box) {}}, 85);
    EXPECT_EQ(timesIn(svg, "width=\"85mm\""), 1);
    // 85 mm are 240.94 points, so 12 units of these 413.05 are 7 points.
    EXPECT_EQ(timesIn(svg, "viewBox=\"0 0 413.05 ") + timesIn(svg, "font-size=\"12\""), 2);
}

TEST(Svg, WritesNumbersShortly) {
    EXPECT_EQ(shortNumber(3.05f) + " " + shortNumber(-.5f) + " " + shortNumber(-.001f) + " " + shortNumber(9.999f),
              "3.05 -0.5 0 10");
}

TEST(Svg, SharesAPathAndSkipsShapesWithoutAPlace) {
    const auto dots = [](Canvas& canvas, Box) {
        for (const float x : {1.f, NAN, 3.f}) canvas.circle({x, 2}, 1, rgb(0x102030));
    };
    EXPECT_EQ(timesIn(figureSvg({"", 10, dots}, 100), "d=\"M1 2h.01M3 2h.01\""), 1);
}

TEST(HeatmapFigure, JoinsEqualNeighboursAndNamesItsGenes) {
    const HeatmapFigure heatmap{.matrix = {2, 3, {0, 0, 1, 1, 1, 1}, {"level"}}, .genes = {"CD3E", "MS4A1"}};
    HeatmapFigure striped = heatmap;
    striped.matrix.values = {0, 1, 0, 1, 0, 1};
    const auto svgOf = [](const HeatmapFigure& given) {
        return figureSvg(heatmapFigure("", given, given.matrix.whole()), 500);
    };
    EXPECT_EQ(timesIn(svgOf(striped), "V") - timesIn(svgOf(heatmap), "V"), 3);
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
