#include "plots/borders.hpp"

#include <algorithm>

#include "base/csv.hpp"
#include "figure/border_graph.hpp"

namespace cellproof::plots {
namespace {

/// The cells are in random order, so the first of a cluster place it as well as all would.
std::vector<Spot> clusterMeans(int clusters, std::span<const float> positions, std::span<const float> clusterOf) {
    constexpr int cellsForMean = 500;
    std::vector<Spot> means(clusters);
    std::vector<int> seen(clusters);
    for (std::size_t cell = 0; cell < std::min(clusterOf.size(), positions.size() / 2); ++cell) {
        const auto cluster = static_cast<int>(clusterOf[cell]);
        if (cluster < 0 || cluster >= clusters || seen[cluster] == cellsForMean) continue;
        const int count = ++seen[cluster];
        means[cluster].x += (positions[2 * cell] - means[cluster].x) / count;
        means[cluster].y += (positions[2 * cell + 1] - means[cluster].y) / count;
    }
    return means;
}

bool liesOnBranch(const model::Continua& continua, const model::Continua::Pair& border) {
    const auto joins = [&](int one, int next) {
        return std::ranges::is_permutation(std::array{one, next}, border.clusters);
    };
    for (const model::Continua::Tree& tree : continua.continua) {
        for (const std::vector<int>& branch : tree.branches) {
            if (std::ranges::adjacent_find(branch, joins) != branch.end()) return true;
        }
    }
    return false;
}

}  // namespace

Figure bordersOf(const model::Continua& continua, const model::Clustering& clustering, std::span<const Colour> colours,
                 std::span<const float> positions, std::span<const float> clusterOf) {
    BorderGraph graph{"Gaps and gradients between clusters"};
    const std::vector<Spot> centres = clusterMeans(clustering.clusters, positions, clusterOf);
    for (int cluster = 0; cluster < clustering.clusters; ++cluster) {
        const bool named = clustering.names && (*clustering.names)[cluster] != "unresolved";
        graph.nodes.push_back({named ? (*clustering.names)[cluster] : "", centres[cluster], clustering.sizes[cluster],
                               colours[cluster],
                               std::ranges::count(continua.continua, cluster, &model::Continua::Tree::root) > 0});
    }
    for (const model::Continua::Pair& border : continua.borders) {
        if (border.kind == "gap") continue;
        graph.links.push_back(
            {border.clusters[0], border.clusters[1], border.kind == "gradient", liesOnBranch(continua, border)});
    }
    Figure figure = borderGraphFigure(std::move(graph));
    figure.caption = "Solid line: a gradient. Dashed: a few cells lie between. No line: a gap.";
    if (!continua.continua.empty()) figure.caption += " Thick: the path of pseudotime, from the ringed root.";
    figure.numbers = [borders = continua.borders] {
        CsvWriter csv;
        csv.titles({"cluster", "neighbour", "border", "density"}).endRow();
        for (const model::Continua::Pair& border : borders)
            csv.number(border.clusters[0]).number(border.clusters[1]).text(border.kind).number(border.density).endRow();
        return csv.content();
    };
    return figure;
}

}  // namespace cellproof::plots
