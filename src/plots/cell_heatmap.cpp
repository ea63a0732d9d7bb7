#include "plots/cell_heatmap.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "base/csv.hpp"
#include "base/text.hpp"
#include "figure/heatmap_figure.hpp"
#include "plots/titles.hpp"

namespace cellproof::plots {
namespace {

std::vector<TreeLink> linksOfTree(const std::vector<float>& numbers) {
    std::vector<TreeLink> tree;
    for (std::size_t at = 0; at + 5 <= numbers.size(); at += 5)
        tree.push_back({numbers[at], numbers[at + 1], numbers[at + 2], numbers[at + 3], numbers[at + 4]});
    return tree;
}

std::string cellHeatmapCsv(const HeatmapFigure& figure) {
    CsvWriter csv;
    for (const HeatmapBar& bar : figure.bars) csv.text(bar.scale.title);
    for (const std::string& gene : figure.genes) csv.text(gene);
    csv.endRow();
    for (int column = 0; column < figure.matrix.columns; ++column) {
        for (const HeatmapBar& bar : figure.bars) {
            const float value = bar.values[column];
            if (std::isnan(value))
                csv.text("");
            else if (bar.categories.empty())
                csv.number(value);
            else
                csv.text(bar.categories[static_cast<int>(value)]);
        }
        for (int row = 0; row < figure.matrix.rows; ++row) csv.number(figure.matrix.at(row, column));
        csv.endRow();
    }
    return csv.content();
}

}  // namespace

void standardise(std::span<float> values) {
    const double count = static_cast<double>(values.size());
    const double mean = std::accumulate(values.begin(), values.end(), 0.0) / count;
    double squares = 0;
    for (const float value : values) squares += (value - mean) * (value - mean);
    const double deviation = std::sqrt(squares / (count - 1));
    for (float& value : values) value = deviation > 0 ? static_cast<float>((value - mean) / deviation) : 0;
}

ColourScale heatmapScale(bool zScores, float highest) {
    constexpr float strongestZ = 2.5f;
    return zScores ? ColourScale{"z-score", -strongestZ, strongestZ, true} : ColourScale{expressionUnit, 0, highest};
}

void CellHeatmap::addBar(const Groups& groups) {
    HeatmapBar bar{.scale = {groups.kind}, .categories = groups.names, .colours = groups.colours};
    for (const int cell : cells) bar.values.push_back(groups.groupOf[cell] < 0 ? NAN : groups.groupOf[cell]);
    figure.bars.push_back(std::move(bar));
}

void CellHeatmap::addBar(const std::string& title, std::span<const float> values, bool logarithmic) {
    HeatmapBar bar{.scale = {title, INFINITY, -INFINITY, false, logarithmic}};
    for (const int cell : cells) {
        bar.values.push_back(values[cell]);
        bar.scale.low = std::fmin(bar.scale.low, values[cell]);
        bar.scale.high = std::fmax(bar.scale.high, values[cell]);
    }
    if (bar.scale.low > bar.scale.high) bar.scale.low = bar.scale.high = 0;
    figure.bars.push_back(std::move(bar));
}

std::string CellHeatmap::extent() const {
    const bool sampled = std::ssize(cells) < allCells;
    return countOf(figure.matrix.rows, "gene") + " × " +
           (sampled ? "a uniform sample of " + withCommas(std::ssize(cells)) + " of " : "") +
           countOf(allCells, "cell") + ".";
}

Figure CellHeatmap::heading(const model::Presentation& presentation) const {
    const std::string by = "by " + (figure.cellTree.empty() ? figure.bars.front().scale.title : "dendrogram");
    return withUsersTitle({.title = "Expression in single cells, " + by, .name = "Heatmap of cells, " + by},
                          presentation);
}

Figure CellHeatmap::part(const Figure& heading, Box window) const {
    Figure whole = heatmapFigure(heading.title, figure, window);
    whole.name = heading.name;
    whole.caption = (window == figure.matrix.whole() ? "" : "A part of ") + extent();
    if (figure.matrix.scale.diverging)
        whole.caption += std::string(" z-scores are of ") + expressionUnit + ", by gene.";
    whole.numbers = [figure = figure] { return cellHeatmapCsv(figure); };
    return whole;
}

CellHeatmap cellHeatmap(std::span<const CellValues> genes, const Groups& groups, bool zScores) {
    model::Heatmap plain;
    plain.cells.resize(std::min<std::size_t>(groups.groupOf.size(), mostHeatmapCells));
    std::iota(plain.cells.begin(), plain.cells.end(), 0);
    std::vector<float> values;
    for (const CellValues& gene : genes) {
        plain.genes.push_back(gene.name);
        values.insert(values.end(), gene.values.begin(), gene.values.begin() + std::ssize(plain.cells));
        if (zScores) standardise(std::span(values).last(plain.cells.size()));
    }
    return cellHeatmap(plain, values, groups, zScores);
}

CellHeatmap cellHeatmap(const model::Heatmap& answer, std::span<const float> values, const Groups& groups,
                        bool zScores) {
    CellHeatmap heatmap{
        {.genes = answer.genes, .geneTree = linksOfTree(answer.geneTree), .cellTree = linksOfTree(answer.cellTree)},
        answer.cells,
        static_cast<int>(groups.groupOf.size())};
    // As unsigned numbers, the cells without a group come last.
    if (answer.cellTree.empty())
        std::ranges::stable_sort(heatmap.cells, {},
                                 [&](int cell) { return static_cast<unsigned>(groups.groupOf[cell]); });
    HeatmapMatrix& matrix = heatmap.figure.matrix;
    matrix.rows = answer.genes.size();
    matrix.columns = answer.cells.size();
    matrix.values.reserve(values.size());
    for (int row = 0; row < matrix.rows; ++row) {
        for (const int cell : heatmap.cells) matrix.values.push_back(values[row * matrix.columns + cell]);
    }
    matrix.scale = heatmapScale(zScores, std::ranges::max(matrix.values));
    heatmap.addBar(groups);
    return heatmap;
}

}  // namespace cellproof::plots
