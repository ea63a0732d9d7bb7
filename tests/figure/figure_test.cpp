#include <gtest/gtest.h>

#include <cmath>
#include <set>

#include "figure/axis.hpp"
#include "figure/count_grid.hpp"
#include "figure/curve.hpp"
#include "figure/score_bars.hpp"

namespace cellproof {
namespace {

using Texts = std::vector<std::string>;

Texts labelsOf(const Axis& axis) {
    Texts labels;
    for (const Tick& tick : axis.ticks) labels.push_back(tick.label);
    return labels;
}

/// Keeps what is drawn, and fails the test if any of it is outside the figure.
class Recording : public Canvas {
public:
    explicit Recording(const Figure& figure) : bounds_{0, 0, 400, figure.height} { figure.draw(*this, bounds_); }

    const Inks& inks() const override { return inks_; }
    void line(std::span<const Spot> path, Colour, float) override {
        for (const Spot spot : path) expectInside(spot);
    }
    void rectangle(Box box, Colour) override {
        expectInside({box.left, box.top});
        expectInside({box.right, box.bottom});
    }
    void band(std::span<const Spot>, std::span<const Spot>, Colour) override {}
    void circle(Spot centre, float, Colour) override { circles.push_back(centre); }
    void text(Spot anchor, std::string_view text, Lettering lettering) override {
        const float width = textWidth(text, false);
        const float left = anchor.x - width * int(lettering.align) / 2;
        rectangle({left, anchor.y, left + width, anchor.y}, {});
        texts.emplace(text);
    }
    float textWidth(std::string_view text, bool) const override { return 6.f * text.size(); }
    bool hotspot(const Hotspot& hotspot) override {
        hotspots.push_back(hotspot);
        return false;
    }

    std::vector<Spot> circles;
    std::set<std::string> texts;
    std::vector<Hotspot> hotspots;

private:
    void expectInside(Spot spot) const {
        EXPECT_TRUE(bounds_.inset(-.5f, -.5f).contains(spot)) << spot.x << " " << spot.y;
    }

    Box bounds_;
    Inks inks_;
};

TEST(Axis, HasRoundTicks) {
    EXPECT_EQ(labelsOf(roundAxis(.21, .63, 4)), (Texts{"0.2", "0.4", "0.6", "0.8"}));
    EXPECT_EQ(labelsOf(roundAxis(.1, .3, 4)), (Texts{"0.10", "0.15", "0.20", "0.25", "0.30"}));
    EXPECT_EQ(labelsOf(roundAxis(0, 2900, 3)), (Texts{"0", "1,000", "2,000", "3,000"}));
    EXPECT_EQ(labelsOf(roundAxis(4.2e6, 7.5e6, 2)), (Texts{"4M", "6M", "8M"}));
    EXPECT_EQ(labelsOf(roundAxis(6.5e5, 9e5, 2)), (Texts{"0.6M", "0.8M", "1.0M"}));
}

TEST(Axis, CoversAnyRange) {
    for (const double low : {-3e7, -.4, 0., 1e-7, .3, 812.}) {
        for (const double length : {0., 1e-12, 1e-4, .7, 5e8}) {
            const Axis axis = roundAxis(low, low + length, 4);
            const float start = axis.place(low, 0, 100), end = axis.place(low + length, 0, 100);
            EXPECT_TRUE(start > -.01 && end < 100.01) << low << " " << length;
            EXPECT_TRUE(axis.ticks.size() >= 2 && axis.ticks.size() <= 6) << low << " " << length;
        }
    }
    EXPECT_EQ(roundAxis(NAN, 1, 4).high, 1);
}

TEST(Axis, CompactsCounts) {
    EXPECT_EQ(compactCount(9876, 4), "9876");
    EXPECT_EQ(compactCount(9876, 3), "10k");
    EXPECT_EQ(compactCount(12345, 4), "12k");
    EXPECT_EQ(compactCount(999900, 4), "1.0M");
}

TEST(Colour, CategoriesDifferAndRampIsClamped) {
    for (int a = 0; a < distinctColours; ++a) {
        for (int b = 0; b < a; ++b) EXPECT_NE(categoryColour(a), categoryColour(b));
    }
    EXPECT_EQ(rampColour(NAN), rampColour(0));
    EXPECT_EQ(rampColour(7), rgb(0xFDE725));
}

TEST(Text, IsShortenedBetweenCharacters) {
    const auto bytes = [](std::string_view text) { return float(text.size()); };
    EXPECT_EQ(shortened("γδ T cell", 11, bytes), "γδ T cell");
    EXPECT_EQ(shortened("γδ T cell", 6, bytes), "γ…");
}

TEST(Curve, EachPointLiesInItsOwnHotspot) {
    Curve curve;
    for (int k = 2; k <= 20; ++k) curve.points.push_back({std::to_string(k), 1. / k, "", "pick", "chosen"});
    const Recording drawn(curveFigure(curve));
    ASSERT_EQ(drawn.circles.size(), 19);
    ASSERT_EQ(drawn.hotspots.size(), 19);
    for (int i = 0; i < 19; ++i) {
        for (const Hotspot& spot : drawn.hotspots) EXPECT_EQ(spot.box.contains(drawn.circles[i]), spot.value == i);
    }
    EXPECT_LT(drawn.circles.front().y, drawn.circles.back().y);
}

TEST(ScoreBars, ShowExtremeScoresInsideTheFigure) {
    const Recording drawn(scoreBarsFigure({"", {{std::string(200, 'x'), 1, -.02}}}));
    EXPECT_TRUE(drawn.texts.contains("1.000"));
    EXPECT_EQ(drawn.hotspots.size(), 1);
}

TEST(CountGrid, GivesCountsAndSharesOfTheLabel) {
    const Recording drawn(countGridFigure({"", {"B", "empty"}, {"1", "2"}, {{30, 10}, {0, 0}}}));
    EXPECT_TRUE(drawn.texts.contains("30"));
    EXPECT_EQ(drawn.hotspots[2].tip, "B in cluster 2\n10 cells, 25% of this label");
    EXPECT_EQ(drawn.hotspots[4].tip, "empty in cluster 1\n0 cells, 0% of this label");
}

}  // namespace
}  // namespace cellproof
