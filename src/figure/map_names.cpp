#include "figure/map_names.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>
#include <utility>

namespace cellproof {
namespace {

constexpr float mapNameLine = 13;
constexpr float widestMapName = 190;
constexpr int nameDirections = 24;

/// Squares of one size over an area.
struct MapSquares {
    Box area;
    float side = 1;
    int columns = int(area.width() / side) + 1;
    int rows = int(area.height() / side) + 1;

    int count() const { return columns * rows; }
    int column(float x) const { return std::clamp(int((x - area.left) / side), 0, columns - 1); }
    int row(float y) const { return std::clamp(int((y - area.top) / side), 0, rows - 1); }
    int at(Spot spot) const { return row(spot.y) * columns + column(spot.x); }
};

/// Tells in constant time whether a box holds a dot.
class DottedSquares {
public:
    DottedSquares(std::span<const MapDot> dots, Box area)
        : squares_{area, 2}, sums_((squares_.columns + 1) * (squares_.rows + 1)) {
        for (const MapDot& dot : dots) {
            if (area.contains(dot.spot)) ++sums_[place(squares_.column(dot.spot.x) + 1, squares_.row(dot.spot.y) + 1)];
        }
        for (int row = 1; row <= squares_.rows; ++row) {
            for (int column = 1, inRow = 0; column <= squares_.columns; ++column) {
                inRow += sums_[place(column, row)];
                sums_[place(column, row)] = inRow + sums_[place(column, row - 1)];
            }
        }
    }

    bool empty(Box box) const {
        const int left = squares_.column(box.left), right = squares_.column(box.right) + 1;
        const int top = squares_.row(box.top), bottom = squares_.row(box.bottom) + 1;
        return sums_[place(right, bottom)] - sums_[place(left, bottom)] ==
               sums_[place(right, top)] - sums_[place(left, top)];
    }

private:
    int place(int column, int row) const { return row * (squares_.columns + 1) + column; }

    MapSquares squares_;
    std::vector<int> sums_;
};

/// Which group holds each part of the map.
class MapTerritories {
public:
    MapTerritories(std::span<const MapDot> dots, int groups, Box area)
        : squares_{area, std::clamp(std::sqrt(area.width() * area.height() / (dots.size() + 1)) * .9f, 6.f, 20.f)},
          members_(groups),
          all_(squares_.count()),
          owner_(squares_.count(), -1) {
        for (const MapDot& dot : dots) {
            if (dot.group < 0 || dot.group >= groups || !area.contains(dot.spot)) continue;
            members_[dot.group].push_back(dot.spot);
            ++all_[squares_.at(dot.spot)];
        }
        std::vector<int> most(squares_.count());
        for (int group = 0; group < groups; ++group) {
            const std::vector<int> counts = countsOf(group);
            for (int square = 0; square < squares_.count(); ++square) {
                if (counts[square] <= most[square]) continue;
                most[square] = counts[square];
                owner_[square] = group;
            }
        }
    }

    int size(int group) const { return members_[group].size(); }
    bool foreign(Spot spot, int group) const {
        const int owner = owner_[squares_.at(spot)];
        return owner >= 0 && owner != group;
    }

    /// A cell from each square of the group's largest island. Strays and mixed edges would make a leader misleading.
    std::vector<Spot> island(int group) const {
        const std::vector<int> counts = countsOf(group);
        std::vector<float> weights(counts.size());
        for (std::size_t square = 0; square < counts.size(); ++square) {
            const float purity = counts[square] / std::max(1.f, float(all_[square]));
            weights[square] = counts[square] * purity * purity;
        }
        const float least = std::ranges::max(weights) * .15f;
        for (float& weight : weights) weight = weight >= least ? weight : 0;
        std::vector<int> best;
        float heaviest = 0;
        for (int seed = 0; seed < squares_.count(); ++seed) {
            if (weights[seed] == 0) continue;
            std::vector<int> reached{seed};
            const float weight = flood(reached, weights);
            if (weight <= heaviest) continue;
            heaviest = weight;
            best = std::move(reached);
        }
        std::vector<char> wanted(counts.size());
        const auto owned = [&](int square) { return owner_[square] == group; };
        const bool ownsAny = std::ranges::any_of(best, owned);
        for (const int square : best) wanted[square] = !ownsAny || owned(square);
        std::vector<Spot> spots;
        for (const Spot spot : members_[group]) {
            if (std::exchange(wanted[squares_.at(spot)], 0) != 0) spots.push_back(spot);
        }
        return spots;
    }

private:
    std::vector<int> countsOf(int group) const {
        std::vector<int> counts(squares_.count());
        for (const Spot spot : members_[group]) ++counts[squares_.at(spot)];
        return counts;
    }

    /// Adds all squares with a weight that touch those `reached`. Takes their weights, and returns the sum.
    float flood(std::vector<int>& reached, std::vector<float>& weights) const {
        float sum = std::exchange(weights[reached.front()], 0);
        for (std::size_t next = 0; next < reached.size(); ++next) {
            for (int step = 0; step < 9; ++step) {
                const int column = reached[next] % squares_.columns + step % 3 - 1;
                const int row = reached[next] / squares_.columns + step / 3 - 1;
                const int square = row * squares_.columns + column;
                if (column < 0 || column >= squares_.columns || row < 0 || row >= squares_.rows) continue;
                if (weights[square] == 0) continue;
                sum += std::exchange(weights[square], 0);
                reached.push_back(square);
            }
        }
        return sum;
    }

    MapSquares squares_;
    std::vector<std::vector<Spot>> members_;
    std::vector<int> all_;
    std::vector<int> owner_;
};

bool leadersCross(Spot a, Spot b, Spot c, Spot d) {
    const auto side = [](Spot from, Spot to, Spot spot) {
        return (to.x - from.x) * (spot.y - from.y) > (to.y - from.y) * (spot.x - from.x);
    };
    return side(a, b, c) != side(a, b, d) && side(c, d, a) != side(c, d, b);
}

bool leaderMeets(const PlacedName& name, Box box) {
    if (!name.target) return false;
    const Spot from = name.leaderStart(), to = *name.target;
    return box.contains(to) || leadersCross(from, to, {box.left, box.top}, {box.right, box.bottom}) ||
           leadersCross(from, to, {box.left, box.bottom}, {box.right, box.top});
}

class NamePlacer {
public:
    NamePlacer(std::span<const MapDot> dots, float radius, std::span<const std::string> names, Box area,
               const std::function<float(std::string_view)>& widthOf)
        : dotted_(dots, area), territories_(dots, names.size(), area), area_(area), clearance_(radius + 1) {
        std::vector<int> sizes(names.size());
        for (const MapDot& dot : dots) {
            if (dot.group >= 0 && dot.group < std::ssize(names)) ++sizes[dot.group];
        }
        for (int group = 0; group < std::ssize(names); ++group) {
            // If only its strays are in view, the name would seem to be that of the cells around them.
            const int leastInView = std::min(sizes[group] / 10 + 1, 20);
            if (names[group].empty() || territories_.size(group) < leastInView) continue;
            wishes_.push_back({group, shapesOf(names[group], widthOf), shoreOf(territories_.island(group))});
        }
    }

    /// Small groups have few good places, so they choose first. Whoever then fares worst goes first in the next round.
    NamePlacing place() {
        std::ranges::stable_sort(wishes_, {}, [&](const Wish& wish) { return territories_.size(wish.group); });
        NamePlacing best;
        float least = INFINITY;
        for (int round = 0; round < 4; ++round) {
            NamePlacing placing;
            float sum = 0;
            for (Wish& wish : wishes_) {
                const float cost = add(wish, placing);
                sum += cost;
                wish.suffered += cost;
            }
            if (sum < least) best = std::move(placing);
            least = std::min(least, sum);
            std::ranges::stable_sort(wishes_, std::greater(), &Wish::suffered);
        }
        return best;
    }

private:
    using Shore = std::array<Spot, nameDirections>;

    struct Wish {
        int group = 0;
        std::vector<PlacedName> shapes;
        Shore shore;
        float suffered = 0;
    };

    static Spot direction(int index) {
        const float angle = 2 * std::numbers::pi_v<float> * index / nameDirections;
        return {std::cos(angle), std::sin(angle)};
    }

    /// On one line, and on two if it has a space.
    static std::vector<PlacedName> shapesOf(std::string_view name,
                                            const std::function<float(std::string_view)>& widthOf) {
        const auto shape = [&](std::initializer_list<std::string_view> lines) {
            PlacedName made;
            for (const std::string_view line : lines) {
                made.lines.push_back(shortened(line, widestMapName, widthOf));
                made.box = {0, 0, std::max(made.box.right, widthOf(made.lines.back()) + 4),
                            made.box.bottom + mapNameLine};
            }
            return made;
        };
        std::vector<PlacedName> shapes{shape({name})};
        if (shapes.front().box.width() < 60) return shapes;
        for (auto space = name.find(' ', 3); space != std::string_view::npos; space = name.find(' ', space + 1)) {
            PlacedName broken = shape({name.substr(0, space), name.substr(space + 1)});
            if (shapes.size() == 1) shapes.push_back(broken);
            if (broken.box.width() < shapes.back().box.width()) shapes.back() = std::move(broken);
        }
        if (widthOf(name) > widestMapName) shapes.erase(shapes.begin(), shapes.end() - 1);
        return shapes;
    }

    /// In each direction, a cell far out on the island and near the ray from its middle.
    static Shore shoreOf(const std::vector<Spot>& island) {
        Spot middle;
        for (const Spot spot : island) middle = {middle.x + spot.x / island.size(), middle.y + spot.y / island.size()};
        Shore shore;
        for (int index = 0; index < nameDirections; ++index) {
            const Spot way = direction(index);
            shore[index] = std::ranges::max(island, {}, [&](Spot spot) {
                const float x = spot.x - middle.x, y = spot.y - middle.y;
                return x * way.x + y * way.y - std::abs(x * way.y - y * way.x);
            });
        }
        return shore;
    }

    static PlacedName onItsIsland(const Wish& wish) {
        PlacedName name = wish.shapes.back();
        name.group = wish.group;
        name.move({-name.box.width() / 2, -name.box.height() / 2});
        for (const Spot spot : wish.shore) name.move({spot.x / nameDirections, spot.y / nameDirections});
        return name;
    }

    bool free(Box box, const NamePlacing& placing) const {
        return dotted_.empty(box.inset(-clearance_, -clearance_)) &&
               std::ranges::none_of(placing.names, [&](const PlacedName& other) {
                   return box.inset(-5, -3).meets(other.box) || leaderMeets(other, box.inset(-2, -2));
               });
    }

    bool besideOthers(Box box, int group) const {
        const Box around = box.inset(-11, -11);
        for (int down = 0; down * 5 <= around.height(); ++down) {
            for (int across = 0; across * 5 <= around.width(); ++across) {
                if (territories_.foreign({around.left + across * 5, around.top + down * 5}, group)) return true;
            }
        }
        return false;
    }

    /// Drops a leader that is not needed. It may stop counting at `enough`.
    float costOf(PlacedName& name, const NamePlacing& placing, float enough) const {
        const Spot from = name.leaderStart(), to = *name.target;
        const float length = std::hypot(to.x - from.x, to.y - from.y);
        if (length < 13 + clearance_ && !besideOthers(name.box, name.group)) {
            name.target.reset();
            return length + .15f * std::abs(name.box.centre().x - to.x);
        }
        // A leader too short to be seen leaves it open which group is meant.
        float cost = 12 + std::max(length, 36 - 2 * length);
        for (int step = 0; step * 3 < length && cost < enough; ++step) {
            const float share = step * 3 / length;
            if (territories_.foreign({from.x + (to.x - from.x) * share, from.y + (to.y - from.y) * share}, name.group))
                cost += 5;
        }
        for (const PlacedName& other : placing.names) {
            if (cost >= enough || leaderMeets(name, other.box.inset(-1, -1))) return INFINITY;
            if (other.target && leadersCross(from, to, other.leaderStart(), *other.target)) cost += 90;
        }
        return cost < enough && besideOthers(name.box, name.group) ? cost + 5 : cost;
    }

    /// Walks outwards from the shore. Returns the cost of the best place.
    float add(const Wish& wish, NamePlacing& placing) const {
        constexpr float costOfNone = 5000;
        float least = costOfNone;
        PlacedName best;
        for (PlacedName name : wish.shapes) {
            const float halfWidth = name.box.width() / 2, halfHeight = name.box.height() / 2;
            const float forBreak = name.lines.size() > 1 ? 9 : 0;
            name.group = wish.group;
            for (int ray = 0; ray < nameDirections * 3; ++ray) {
                const Spot from = wish.shore[ray / 3], way = direction(ray / 3 + (ray % 3 - 1) * 3);
                for (int reach = 3; reach < std::min(least - forBreak, area_.width()); reach += 3) {
                    const float x = from.x + way.x * reach + std::clamp(way.x * 1.4f, -1.f, 1.f) * halfWidth;
                    const float y = from.y + way.y * reach + std::clamp(way.y * 1.4f, -1.f, 1.f) * halfHeight;
                    name.box = {x - halfWidth, y - halfHeight, x + halfWidth, y + halfHeight};
                    if (!area_.contains({from.x + way.x * reach, from.y + way.y * reach})) break;
                    if (!area_.inset(halfWidth, halfHeight).contains({x, y}) || !free(name.box, placing)) continue;
                    name.target = from;
                    const float cost = costOf(name, placing, least - forBreak) + forBreak;
                    // Further out, the leader would only cross more.
                    if (std::isinf(cost)) break;
                    if (cost < least) best = name;
                    least = std::min(least, cost);
                }
            }
        }
        if (least < costOfNone)
            placing.names.push_back(std::move(best));
        else
            placing.missing.push_back(onItsIsland(wish));
        return least;
    }

    DottedSquares dotted_;
    MapTerritories territories_;
    Box area_;
    float clearance_;
    std::vector<Wish> wishes_;
};

}  // namespace

Spot PlacedName::leaderStart() const {
    // From the side, it starts at the height of the letters, where it cannot be taken for an underline.
    const bool fromSide = target->x < box.left || target->x > box.right;
    const Box edge = fromSide ? box.inset(0, mapNameLine / 2) : box;
    return {std::clamp(target->x, edge.left, edge.right), std::max(edge.top, std::min(target->y, edge.bottom))};
}

void PlacedName::move(Spot by) {
    box = box.moved(by);
    if (target) target = {target->x + by.x, target->y + by.y};
}

NamePlacing placeMapNames(std::span<const MapDot> dots, float radius, std::span<const std::string> names, Box area,
                          const std::function<float(std::string_view)>& widthOf) {
    if (area.width() < 1 || area.height() < 1) return {};
    return NamePlacer(dots, radius, names, area, widthOf).place();
}

void drawMapName(Canvas& canvas, const PlacedName& name, Colour colour) {
    if (name.target) canvas.line(std::array{name.leaderStart(), *name.target}, canvas.inks().text, .7f);
    const Colour ink = mix(colour, canvas.inks().text, .45f);
    for (int line = 0; line < std::ssize(name.lines); ++line)
        canvas.text({name.box.centre().x, name.box.top + (line + .5f) * mapNameLine}, name.lines[line],
                    {ink, Align::Centre});
}

}  // namespace cellproof
