#include "figure/cluster_tree.hpp"

#include <algorithm>
#include <array>
#include <numeric>
#include <tuple>

#include "base/lists.hpp"
#include "base/text.hpp"

namespace cellproof {
namespace {

constexpr float barHeight = 15;
constexpr float levelHeight = 36;
constexpr float margin = 4;
constexpr double faintestShare = 0.05;  // Smaller flows would hide the rest.

/// `order` inverted: each cluster's place from the left.
std::vector<int> placesOf(const std::vector<int>& order) {
    std::vector<int> places(order.size());
    for (int place = 0; place < order.size(); ++place) places[order[place]] = place;
    return places;
}

/// Each cluster's largest flow.
std::vector<Flow> mainFlows(const TreeLevel& level) {
    std::vector<Flow> flows(level.sizes.size());
    for (const Flow& flow : level.flows) {
        if (flow.cells > flows[flow.to].cells) flows[flow.to] = flow;
    }
    return flows;
}

/// Even the smallest cluster gets some width, and the rest goes by cells.
std::vector<Box> placeBars(const TreeLevel& level, const std::vector<int>& order, Box row) {
    const float count = order.size();
    const float gap = std::min(3.f, .15f * row.width() / count);
    const float least = std::min(3.f, .25f * row.width() / count);
    const float perCell = (row.width() - gap * (count - 1) - least * count) /
                          std::accumulate(level.sizes.begin(), level.sizes.end(), 0.f);
    std::vector<Box> bars(order.size());
    float left = row.left;
    for (const int cluster : order) {
        bars[cluster] = {left, row.top, left + least + perCell * level.sizes[cluster], row.bottom};
        left = bars[cluster].right + gap;
    }
    return bars;
}

/// Flows take up their shares of a bar from the left. Returns the middle of the next.
float nextSlot(const Box& bar, float share, float& used) {
    used += share;
    return bar.left + bar.width() * (used - share / 2);
}

void drawFlows(Canvas& canvas, const TreeLevel& upper, const std::vector<Box>& above, const TreeLevel& lower,
               const std::vector<Box>& below) {
    std::vector<Flow> flows = lower.flows;
    std::ranges::sort(flows, {},
                      [&](const Flow& flow) { return std::pair(above[flow.from].left, below[flow.to].left); });
    std::vector<float> given(above.size()), taken(below.size());
    for (const Flow& flow : flows) {
        const float share = float(flow.cells) / lower.sizes[flow.to];
        const Spot from{nextSlot(above[flow.from], float(flow.cells) / upper.sizes[flow.from], given[flow.from]),
                        above[flow.from].bottom};
        const Spot to{nextSlot(below[flow.to], share, taken[flow.to]), below[flow.to].top};
        if (share < faintestShare) continue;

        std::array<Spot, 9> path;
        for (int i = 0; i < path.size(); ++i) {
            const float along = i / (path.size() - 1.f), eased = along * along * (3 - 2 * along);
            path[i] = {from.x + (to.x - from.x) * eased, from.y + (to.y - from.y) * along};
        }
        canvas.line(path, canvas.inks().muted.withAlpha(.25f + .7f * share), 1.01f + 1.5f * share);
    }
}

void drawBars(Canvas& canvas, const TreeLevel& level, const std::vector<Box>& bars) {
    const std::vector<Flow> sources = mainFlows(level);
    for (int cluster = 0; cluster < bars.size(); ++cluster) {
        const std::string number = std::to_string(cluster);
        std::string tip = "Cluster " + number + ": " + countOf(level.sizes[cluster], "cell");
        if (const Flow& source = sources[cluster]; source.cells > 0) {
            tip += ", " + percent(double(source.cells) / level.sizes[cluster]) + " from cluster " +
                   std::to_string(source.from) + " above";
        }
        if (canvas.hotspot({bars[cluster], tip})) canvas.rectangle(bars[cluster].inset(-1, -1), canvas.inks().text);
        const Colour colour = categoryColour(cluster);
        canvas.rectangle(bars[cluster], colour);
        if (canvas.textWidth(number, false) + 2 <= bars[cluster].width()) {
            canvas.text(bars[cluster].centre(), number, {inkOn(colour), Align::Centre});
        }
    }
}

void drawTree(Canvas& canvas, Box box, const ClusterTree& tree) {
    const Inks& inks = canvas.inks();
    float labelWidth = 0;
    for (const TreeLevel& level : tree.levels) labelWidth = std::max(labelWidth, canvas.textWidth(level.label, true));
    const std::vector<std::vector<int>> orders = treeOrder(tree.levels);
    std::vector<Box> above;
    for (int i = 0; i < tree.levels.size(); ++i) {
        const TreeLevel& level = tree.levels[i];
        const float top = box.top + margin + i * levelHeight;
        const Box band{box.left, top - margin, box.right, top + barHeight + margin};
        const std::string tip =
            level.action + ": " + countOf(level.sizes.size(), "cluster") + ". Click to colour the map.";
        const bool selected = tree.selected == i;
        if (canvas.hotspot({band, tip, level.action, i}) || selected) {
            canvas.rectangle(band, inks.accent.withAlpha(selected ? .25f : .1f));
        }
        canvas.text({box.left + margin + labelWidth, band.centre().y}, level.label,
                    {selected ? inks.text : inks.muted, Align::Right, selected});

        const Box row{box.left + labelWidth + 3 * margin, top, box.right - margin, top + barHeight};
        std::vector<Box> bars = placeBars(level, orders[i], row);
        if (i > 0) drawFlows(canvas, tree.levels[i - 1], above, level, bars);
        drawBars(canvas, level, bars);
        above = std::move(bars);
    }
}

}  // namespace

std::vector<std::vector<int>> treeOrder(const std::vector<TreeLevel>& levels) {
    std::vector<std::vector<int>> orders;
    for (const TreeLevel& level : levels) {
        std::vector<int> order = allPlaces(level.sizes.size());
        if (!orders.empty()) {
            const std::vector<int> places = placesOf(orders.back());
            const std::vector<Flow> sources = mainFlows(level);
            // Of two siblings, each goes to the side from which its other cells come.
            std::vector<double> leanings(order.size());
            for (const Flow& flow : level.flows) {
                leanings[flow.to] +=
                    double(places[flow.from] - places[sources[flow.to].from]) * flow.cells / level.sizes[flow.to];
            }
            std::ranges::sort(order, {}, [&](int cluster) {
                return std::tuple(places[sources[cluster].from], leanings[cluster], cluster);
            });
        }
        orders.push_back(std::move(order));
    }
    return orders;
}

Figure clusterTreeFigure(ClusterTree tree) {
    const float height = tree.levels.empty() ? 0 : (tree.levels.size() - 1) * levelHeight + barHeight + 2 * margin;
    return {tree.title, height, [tree = std::move(tree)](Canvas& canvas, Box box) { drawTree(canvas, box, tree); }};
}

}  // namespace cellproof
