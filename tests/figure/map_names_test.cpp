#include "figure/map_names.hpp"

#include <gtest/gtest.h>

#include <cmath>

#include "base/random.hpp"
#include "figure/print_text.hpp"

namespace cellproof {
namespace {

constexpr Box namedArea{0, 0, 600, 500};

void addIsland(std::vector<MapDot>& dots, int group, Spot centre, float radius, int cells) {
    Random random({static_cast<std::uint64_t>(dots.size())});
    for (int cell = 0; cell < cells; ++cell) {
        const float angle = random.uniform() * 6.283, reach = radius * std::sqrt(random.uniform());
        dots.push_back({{centre.x + reach * std::cos(angle), centre.y + reach * std::sin(angle)}, group});
    }
}

NamePlacing namesPlacedAmong(const std::vector<MapDot>& dots, const std::vector<std::string>& names) {
    return placeMapNames(dots, 2, names, namedArea,
                         [](std::string_view text) { return estimatedTextWidth(text, false); });
}

TEST(MapNames, CoverNoCellAndNoOtherNameInACrowd) {
    std::vector<MapDot> dots;
    std::vector<std::string> names;
    std::vector<Spot> centres;
    for (int group = 0; group < 16; ++group) {
        const int row = group / 4;
        addIsland(dots, group, centres.emplace_back(210.f + 60 * (group % 4), 160.f + 60 * row), 32, 100 + 60 * group);
        names.push_back("Memory T cells " + std::to_string(group));
    }
    addIsland(dots, -1, {300, 90}, 25, 200);
    const NamePlacing placing = namesPlacedAmong(dots, names);
    ASSERT_EQ(placing.names.size(), 16);
    for (const PlacedName& name : placing.names) {
        EXPECT_EQ(name.lines.size() == 1 ? name.lines[0] : name.lines[0] + " " + name.lines[1], names[name.group]);
        EXPECT_TRUE(namedArea.contains({name.box.left, name.box.top}) &&
                    namedArea.contains({name.box.right, name.box.bottom}));
        EXPECT_EQ(
            std::ranges::count_if(dots, [&](const MapDot& dot) { return name.box.inset(-2, -2).contains(dot.spot); }),
            0);
        EXPECT_EQ(
            std::ranges::count_if(placing.names, [&](const PlacedName& other) { return other.box.meets(name.box); }),
            1);
        const bool enclosed = name.group == 5 || name.group == 6 || name.group == 9 || name.group == 10;
        EXPECT_TRUE(name.target || !enclosed);
        const Spot end = name.target.value_or(centres[name.group]);
        EXPECT_LE(std::hypot(end.x - centres[name.group].x, end.y - centres[name.group].y), 32.01);
    }
}

TEST(MapNames, StandBesideTheMainIslandWithoutALeader) {
    std::vector<MapDot> dots;
    addIsland(dots, 0, {500, 400}, 8, 30);
    addIsland(dots, 0, {150, 150}, 40, 900);
    const NamePlacing placing = namesPlacedAmong(dots, {"B cells", "Not in view"});
    ASSERT_EQ(placing.names.size(), 1);
    EXPECT_TRUE(placing.missing.empty());
    EXPECT_FALSE(placing.names[0].target);
    EXPECT_TRUE(placing.names[0].box.meets({95, 95, 205, 205}));
}

TEST(MapNames, LeaveOutAGroupOfWhichOnlyStraysAreInView) {
    std::vector<MapDot> dots;
    addIsland(dots, 0, {900, 150}, 40, 90);
    addIsland(dots, 0, {300, 150}, 40, 2);
    EXPECT_TRUE(namesPlacedAmong(dots, {"B cells"}).names.empty());
}

TEST(MapNames, AreReportedMissingWhereCellsFillTheView) {
    std::vector<MapDot> dots;
    addIsland(dots, 0, {300, 250}, 420, 30'000);
    const NamePlacing placing = namesPlacedAmong(dots, {"B cells"});
    EXPECT_TRUE(placing.names.empty());
    EXPECT_EQ(placing.missing.size(), 1);
}

}  // namespace
}  // namespace cellproof
