#include "figure/border_graph.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "base/text.hpp"

namespace cellproof {
namespace {

constexpr float smallestNode = 10, largestNode = 16;

/// The map is stretched to fill `box`, and nodes that would cover each other or their link are pushed apart.
std::vector<Spot> nodePlaces(const BorderGraph& graph, Box box) {
    constexpr float leastDistance = 2 * largestNode + 26;
    Box extent{INFINITY, INFINITY, -INFINITY, -INFINITY};
    for (const BorderGraph::Node& node : graph.nodes) {
        extent = {std::min(extent.left, node.centre.x), std::min(extent.top, node.centre.y),
                  std::max(extent.right, node.centre.x), std::max(extent.bottom, node.centre.y)};
    }
    const auto share = [](float offset, float length) { return length > 0 ? offset / length : .5f; };
    std::vector<Spot> places;
    for (const BorderGraph::Node& node : graph.nodes) {
        places.push_back({box.left + box.width() * share(node.centre.x - extent.left, extent.width()),
                          box.bottom - box.height() * share(node.centre.y - extent.top, extent.height())});
    }
    for (int round = 0; round < 30; ++round) {
        for (Spot& one : places) {
            for (Spot& other : places) {
                const float distance = std::hypot(one.x - other.x, one.y - other.y);
                if (&one == &other || distance >= leastDistance) continue;
                const Spot away =
                    distance > 0 ? Spot{(one.x - other.x) / distance, (one.y - other.y) / distance} : Spot{1, 0};
                const float push = (leastDistance - distance) / 4;
                one = {one.x + away.x * push, one.y + away.y * push};
                other = {other.x - away.x * push, other.y - away.y * push};
            }
        }
        for (Spot& one : places) one = {std::clamp(one.x, box.left, box.right), std::clamp(one.y, box.top, box.bottom)};
    }
    return places;
}

/// Returns spots along it, a dash apart.
std::vector<Spot> drawBorderLink(Canvas& canvas, Spot from, Spot to, const BorderGraph::Link& link) {
    const Colour ink = link.onPath ? canvas.inks().text : canvas.inks().muted;
    const float thickness = link.onPath ? 3 : 1.5f;
    const int steps = std::max(1, static_cast<int>(std::hypot(to.x - from.x, to.y - from.y) / 4));
    std::vector<Spot> along;
    for (int step = 0; step <= steps; ++step)
        along.push_back({from.x + (to.x - from.x) * step / steps, from.y + (to.y - from.y) * step / steps});
    if (link.gradient) canvas.line(std::array{from, to}, ink, thickness);
    for (int step = 0; !link.gradient && step < steps; step += 2)
        canvas.line(std::span(along).subspan(step, 2), ink, thickness);
    return along;
}

/// On the free side of the node that hides least of the `links`. A name without room is left to the node's tip.
void writeNodeName(Canvas& canvas, Box box, Box node, const std::string& name, std::span<const Spot> links,
                   std::vector<Box>& taken) {
    const std::string text = shortened(name, box.width() * .45f, canvas);
    const float width = canvas.textWidth(text, false), height = Canvas::lineHeight - 2;
    const float middle = node.centre().y - height / 2;
    const float centred = std::max(box.left, std::min(node.centre().x - width / 2, box.right - width));
    std::vector<Box> free;
    for (const Spot corner : {Spot{centred, node.bottom + 1}, Spot{centred, node.top - height - 1},
                              Spot{node.right + 3, middle}, Spot{node.left - 3 - width, middle}}) {
        const Box place{corner.x, corner.y, corner.x + width, corner.y + height};
        const auto covers = [&](Box other) { return place.meets(other); };
        if (place.left >= box.left && place.right <= box.right && std::ranges::none_of(taken, covers))
            free.push_back(place);
    }
    if (free.empty()) return;
    const Box place = std::ranges::min(free, {}, [&](Box side) {
        return std::ranges::count_if(links, [&](Spot spot) { return side.contains(spot); });
    });
    taken.push_back(place.inset(-3, 0));
    canvas.rectangle(place, canvas.inks().paper.withAlpha(.75f));
    canvas.text({place.left, place.centre().y}, text, {canvas.inks().text});
}

void drawBorderGraph(Canvas& canvas, Box box, const BorderGraph& graph) {
    const std::vector<Spot> places = nodePlaces(graph, box.inset(largestNode + 20, largestNode + 24));
    std::vector<Spot> links;
    for (const BorderGraph::Link& link : graph.links)
        std::ranges::copy(drawBorderLink(canvas, places[link.from], places[link.to], link), std::back_inserter(links));
    int most = 1;
    for (const BorderGraph::Node& node : graph.nodes) most = std::max(most, node.cells);
    std::vector<Box> taken;
    for (int place = 0; place < std::ssize(graph.nodes); ++place) {
        const BorderGraph::Node& node = graph.nodes[place];
        const Spot spot = places[place];
        const float radius = smallestNode + (largestNode - smallestNode) * std::sqrt(1.f * node.cells / most);
        const float outer = node.root ? radius + 4 : radius;
        const std::string number = std::to_string(place);
        taken.push_back({spot.x - outer, spot.y - outer, spot.x + outer, spot.y + outer});
        canvas.hotspot({taken.back(), number + " " + node.name + "\n" + countOf(node.cells, "cell")});
        if (node.root) {
            canvas.circle(spot, outer, canvas.inks().text);
            canvas.circle(spot, radius + 2, canvas.inks().paper);
        }
        canvas.circle(spot, radius, node.colour);
        canvas.text(spot, number, {inkOn(node.colour), Align::Centre, true});
    }
    for (int place = 0; place < std::ssize(graph.nodes); ++place) {
        if (!graph.nodes[place].name.empty())
            writeNodeName(canvas, box, taken[place], graph.nodes[place].name, links, taken);
    }
}

}  // namespace

Figure borderGraphFigure(BorderGraph graph) {
    return {graph.title, graph.nodes.size() > 12 ? 400.f : 300.f,
            [graph = std::move(graph)](Canvas& canvas, Box box) { drawBorderGraph(canvas, box, graph); }};
}

}  // namespace cellproof
