#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "figure/canvas.hpp"

namespace cellproof {

/// With more, a key is easier to read.
constexpr int mostNamesOnMap = 80;

/// A cell where it is drawn.
struct MapDot {
    Spot spot;
    int group = -1;  // Negative if it has none. It is kept in sight all the same.
};

struct PlacedName {
    int group = 0;
    std::vector<std::string> lines;
    Box box;
    std::optional<Spot> target;  // Where its leader line ends, if it needs one.

    Spot leaderStart() const;
    void move(Spot by);
};

struct NamePlacing {
    std::vector<PlacedName> names;
    std::vector<PlacedName> missing;  // Those that found no room, each on the middle of its island.
};

/// Puts each group's name into empty space in `area`, as near as it can be to the group's main island. No name covers a
/// dot, another name or a leader line. An empty name is left out.
NamePlacing placeMapNames(std::span<const MapDot> dots, float radius, std::span<const std::string> names, Box area,
                          const std::function<float(std::string_view)>& widthOf);

/// In a shade of the group's `colour` that can be read on the canvas's paper.
void drawMapName(Canvas& canvas, const PlacedName& name, Colour colour);

}  // namespace cellproof
