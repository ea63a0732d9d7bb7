#include "figure/volcano.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <optional>

#include "base/text.hpp"
#include "figure/axis.hpp"

namespace cellproof {
namespace {

// A gene that one side lacks has a change without bound, and is drawn at the edge.
constexpr double widestChange = 10;

constexpr int namedOnEachSide = 8;
constexpr float volcanoGrain = 3;

double volcanoHeight(const Volcano::Gene& gene) {
    return minusLogP(gene.adjustedP);
}

bool standsOut(const Volcano::Gene& gene) {
    return gene.adjustedP < .05 && std::abs(gene.logFoldChange) >= 1;
}

struct VolcanoFrame {
    Box plot;
    Axis across;
    Axis up;

    Spot place(const Volcano::Gene& gene) const {
        return {across.place(std::clamp(gene.logFoldChange, across.low, across.high), plot.left, plot.right),
                up.place(volcanoHeight(gene), plot.bottom, plot.top)};
    }
};

VolcanoFrame drawVolcanoFrame(Canvas& canvas, Box box, const Volcano& volcano) {
    double widest = 1, highest = 2;
    for (const Volcano::Gene& gene : *volcano.genes) {
        widest = std::max(widest, std::min(std::abs(gene.logFoldChange), widestChange));
        highest = std::max(highest, volcanoHeight(gene));
    }
    const Box plot{box.left + 48, box.top + 10, box.right - 12, box.bottom - 3 * Canvas::lineHeight - 6};
    // With room for the names of the outermost genes.
    const VolcanoFrame frame{plot, roundAxis(-widest, widest, 6), roundAxis(0, highest * 1.07, 6)};
    const Inks& inks = canvas.inks();
    for (const Tick& tick : frame.up.ticks) {
        const float y = std::round(frame.up.place(tick.value, plot.bottom, plot.top));
        canvas.line(std::array{Spot{plot.left, y}, Spot{plot.right, y}}, inks.rule, 1);
        canvas.text({plot.left - 7, y}, tick.label, {inks.muted, Align::Right});
    }
    for (const Tick& tick : frame.across.ticks) {
        canvas.text({frame.across.place(tick.value, plot.left, plot.right), plot.bottom + 13}, tick.label,
                    {inks.muted, Align::Centre});
    }
    canvas.text({box.left + Canvas::lineHeight / 2, plot.centre().y}, "−log10 adjusted p",
                {.colour = inks.muted, .align = Align::Centre, .upright = true});
    canvas.text({plot.centre().x, plot.bottom + 31}, "log2 fold change", {inks.muted, Align::Centre});
    drawSides(canvas, box, volcano.first, volcano.second);
    return frame;
}

/// The selected gene, then the two sides in turn, each from its smallest p.
std::vector<int> clearestFirst(const Volcano& volcano) {
    const std::vector<Volcano::Gene>& genes = *volcano.genes;
    std::array<std::vector<int>, 2> sides;
    for (int gene = 0; gene < std::ssize(genes); ++gene) {
        if (gene != volcano.selected) sides[genes[gene].logFoldChange > 0 ? 0 : 1].push_back(gene);
    }
    std::vector<int> order;
    if (volcano.selected >= 0) order.push_back(volcano.selected);
    for (std::vector<int>& side : sides)
        std::ranges::stable_sort(side, {}, [&](int gene) { return genes[gene].adjustedP; });
    for (std::size_t rank = 0; order.size() < genes.size(); ++rank) {
        for (const std::vector<int>& side : sides) {
            if (rank < side.size()) order.push_back(side[rank]);
        }
    }
    return order;
}

/// Beside, above or below its dot, wherever it covers no dot and no other name.
std::optional<Box> freePlaceForName(Spot dot, float width, Box plot, std::span<const Box> taken) {
    constexpr float half = 6.5f;
    const float aside = width / 2 + 5;
    for (const Spot shift : {Spot{aside, 0}, {-aside, 0}, {0, -10}, {0, 10}, {aside, -8}, {-aside, -8}}) {
        const Spot centre{dot.x + shift.x, dot.y + shift.y};
        const auto isCovered = [&](Box other) { return other.inset(-width / 2, -half).contains(centre); };
        if (plot.inset(width / 2, 0).contains(centre) && std::ranges::none_of(taken, isCovered))
            return Box{centre.x - width / 2, centre.y - half, centre.x + width / 2, centre.y + half};
    }
    return {};
}

/// `taken` begins as the dots.
void nameVolcanoGenes(Canvas& canvas, const VolcanoFrame& frame, const Volcano& volcano, std::span<const int> order,
                      std::vector<Box> taken) {
    std::array<int, 2> named{};
    for (const int index : order.first(std::min<std::size_t>(order.size(), 10 * namedOnEachSide))) {
        const Volcano::Gene& gene = (*volcano.genes)[index];
        const bool selected = index == volcano.selected;
        int& onItsSide = named[gene.logFoldChange > 0 ? 0 : 1];
        if (!selected && (!standsOut(gene) || onItsSide == namedOnEachSide)) continue;
        const std::string name = shortened(gene.name, 90, canvas, selected);
        const auto place = freePlaceForName(frame.place(gene), canvas.textWidth(name, selected), frame.plot,
                                            selected ? std::span<const Box>() : taken);
        if (!place) continue;
        ++onItsSide;
        // The ring tells which of the dots around it a name belongs to.
        if (!selected) {
            canvas.circle(frame.place(gene), 3, canvas.inks().text);
            canvas.circle(frame.place(gene), 2, sideColour(gene.logFoldChange > 0));
        }
        taken.push_back(place->inset(-4, 0));
        if (selected) canvas.rectangle(place->inset(-1, 0), canvas.inks().paper.withAlpha(.85f));
        canvas.text(place->centre(), name,
                    {.colour = canvas.inks().text, .align = Align::Centre, .bold = selected, .italic = true});
    }
}

void drawVolcano(Canvas& canvas, Box box, const Volcano& volcano, std::span<const int> order) {
    const VolcanoFrame frame = drawVolcanoFrame(canvas, box, volcano);
    const Inks& inks = canvas.inks();
    // Thousands of genes share a few pixels, so each small square shows only its clearest.
    const int columns = static_cast<int>(std::max(0.f, box.width()) / volcanoGrain) + 1;
    std::vector<bool> filled(columns * (static_cast<std::size_t>(box.height() / volcanoGrain) + 1));
    std::vector<Box> dots;
    for (const int index : order) {
        const Volcano::Gene& gene = (*volcano.genes)[index];
        const Spot spot = frame.place(gene);
        if (!box.contains(spot)) continue;
        auto square = filled[static_cast<int>((spot.y - box.top) / volcanoGrain) * columns +
                             static_cast<int>((spot.x - box.left) / volcanoGrain)];
        if (square) continue;
        square = true;
        dots.push_back({spot.x - 2, spot.y - 2, spot.x + 2, spot.y + 2});
        const bool pointed = canvas.hotspot({{spot.x - 3, spot.y - 3, spot.x + 3, spot.y + 3},
                                             gene.name + "\nlog2 fold change " + decimal(gene.logFoldChange, 1),
                                             gene.name,
                                             index});
        if (pointed) canvas.circle(spot, 5, inks.text);
        canvas.circle(spot, 2.2f, standsOut(gene) ? sideColour(gene.logFoldChange > 0) : inks.muted.withAlpha(.4f));
    }
    if (volcano.selected >= 0) canvas.circle(frame.place((*volcano.genes)[volcano.selected]), 4, inks.text);
    nameVolcanoGenes(canvas, frame, volcano, order, std::move(dots));
}

}  // namespace

double minusLogP(double p) {
    return -std::log10(std::max(p, 1e-300));
}

Colour sideColour(bool first) {
    return first ? rgb(0xD55E00) : rgb(0x0072B2);
}

void drawSides(Canvas& canvas, Box box, const std::string& first, const std::string& second) {
    const float y = box.bottom - Canvas::lineHeight / 2, room = box.width() / 2 - 18;
    const std::string right = shortened("Up in " + first, room, canvas);
    canvas.circle({box.left + 4, y}, 4, sideColour(false));
    canvas.text({box.left + 13, y}, shortened("Up in " + second, room, canvas), {canvas.inks().text});
    canvas.circle({box.right - canvas.textWidth(right, false) - 9, y}, 4, sideColour(true));
    canvas.text({box.right, y}, right, {canvas.inks().text, Align::Right});
}

Figure volcanoFigure(Volcano volcano) {
    std::vector<int> order = clearestFirst(volcano);
    return {volcano.title, 340, [volcano = std::move(volcano), order = std::move(order)](Canvas& canvas, Box box) {
                drawVolcano(canvas, box, volcano, order);
            }};
}

}  // namespace cellproof
