#include "plots/genes.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "base/csv.hpp"
#include "base/text.hpp"
#include "figure/dot_plot.hpp"
#include "plots/cell_heatmap.hpp"
#include "plots/spread.hpp"
#include "plots/titles.hpp"

namespace cellproof::plots {
namespace {

struct GeneSums {
    GeneTable means;
    GeneTable detected;
};

GeneSums sumGenes(std::span<const CellValues> genes, const Groups& groups) {
    GeneSums sums;
    for (const CellValues& gene : genes) {
        std::vector<double>& means = sums.means.emplace_back(groups.count());
        std::vector<double>& detected = sums.detected.emplace_back(groups.count());
        const std::size_t cells = std::min(gene.values.size(), groups.groupOf.size());
        const float* values = gene.values.data();
        for (std::size_t cell = 0; cell < cells; ++cell) {
            if (!(values[cell] > 0) || groups.groupOf[cell] < 0) continue;
            means[groups.groupOf[cell]] += values[cell];
            ++detected[groups.groupOf[cell]];
        }
        for (int group = 0; group < groups.count(); ++group) {
            means[group] /= groups.sizes[group];
            detected[group] /= groups.sizes[group];
        }
    }
    return sums;
}

GeneGrid gridOfGenes(std::span<const CellValues> genes, const Groups& groups) {
    GeneGrid grid{.groups = groups.names, .colours = groups.colours, .italic = genes.front().gene};
    for (const CellValues& gene : genes) grid.genes.push_back(gene.name);
    return grid;
}

/// A row for each gene and group.
std::function<std::string()> geneTableCsv(const GeneGrid& grid, const Groups& groups,
                                          std::vector<std::pair<std::string, GeneTable>> columns) {
    return [grid, kind = groups.columnTitle(), sizes = groups.sizes, columns = std::move(columns)] {
        CsvWriter csv;
        csv.titles({"gene", kind, "cells"});
        for (const auto& column : columns) csv.text(column.first);
        csv.endRow();
        for (std::size_t gene = 0; gene < grid.genes.size(); ++gene) {
            for (std::size_t group = 0; group < sizes.size(); ++group) {
                csv.text(grid.genes[gene]).text(grid.groups[group]).number(sizes[group]);
                for (const auto& column : columns) csv.number(column.second[gene][group]);
                csv.endRow();
            }
        }
        return csv.content();
    };
}

std::string violinsCsv(const Violins& plot, const std::string& groupTitle, const std::string& levelTitle) {
    const std::size_t levels = std::max<std::size_t>(1, plot.levels.names.size());
    CsvWriter csv;
    csv.titles({plot.grid.italic ? "gene" : "measure", groupTitle});
    if (!plot.levels.names.empty()) csv.text(levelTitle);
    csv.titles({"cells", "mean", "minimum", "lower_quartile", "median", "upper_quartile", "maximum"}).endRow();
    for (std::size_t gene = 0; gene < plot.spreads.size(); ++gene) {
        for (std::size_t place = 0; place < plot.spreads[gene].size(); ++place) {
            const Violin& violin = plot.spreads[gene][place];
            if (violin.cells == 0) continue;
            csv.text(plot.grid.genes[gene]).text(plot.grid.groups[place / levels]);
            if (!plot.levels.names.empty()) csv.text(plot.levels.names[place % levels]);
            csv.number(violin.cells).number(violin.mean);
            for (const double quartile : violin.quartiles) csv.number(quartile);
            csv.endRow();
        }
    }
    return csv.content();
}

}  // namespace

Texts bestMarkers(const model::Markers& markers, const Groups& groups, int each) {
    if (each == 0) each = std::clamp(30 / std::max(1, groups.count()), 1, 4);
    Texts genes;
    for (int group = 0; group < groups.count(); ++group) addMarkers(genes, markers, groups, group, each);
    return genes;
}

void addMarkers(Texts& genes, const model::Markers& markers, const Groups& groups, int group, std::size_t count) {
    // Clusters are numbered by size, so this is the group's largest.
    const std::size_t cluster = std::ranges::find(groups.ofCategory, group) - groups.ofCategory.begin();
    if (cluster >= markers.top.size()) return;
    const std::size_t wanted = genes.size() + count;
    for (const model::Markers::Row& row : markers.top[cluster]) {
        if (genes.size() < wanted && std::ranges::count(genes, row.gene) == 0) genes.push_back(row.gene);
    }
}

Figure dotPlot(std::span<const CellValues> genes, const Groups& groups, const model::Presentation& presentation) {
    const GeneSums sums = sumGenes(genes, groups);
    const GeneGrid grid = gridOfGenes(genes, groups);
    Figure figure = dotPlotFigure(grid, sums.means, sums.detected);
    figure.title = "Expression by " + groups.kind;
    figure.name = "Dot plot, by " + groups.kind;
    figure.caption = groups.leftOut() + "Expression is " + expressionUnit + ", averaged over all cells of a group.";
    figure.numbers = geneTableCsv(grid, groups, {{"mean_expression", sums.means}, {"share_detected", sums.detected}});
    return withUsersTitle(std::move(figure), presentation);
}

Figure heatmap(std::span<const CellValues> genes, const Groups& groups, const model::Presentation& presentation,
               bool zScores) {
    const GeneTable means = sumGenes(genes, groups).means;
    GeneTable scores;
    float highest = 0;
    for (const std::vector<double>& gene : means) {
        std::vector<float> row(gene.begin(), gene.end());
        highest = std::max(highest, std::ranges::max(row));
        standardise(row);
        scores.emplace_back(row.begin(), row.end());
    }
    const GeneGrid grid = gridOfGenes(genes, groups);
    Figure figure = tilePlotFigure(grid, zScores ? scores : means, heatmapScale(zScores, highest));
    figure.title = "Mean expression by " + groups.kind;
    figure.name = "Heatmap, by " + groups.kind;
    figure.caption = groups.leftOut() + "Means of " + expressionUnit +
                     (zScores ? ", as z-scores of each gene over the groups." : ".");
    figure.numbers = geneTableCsv(grid, groups, {{"mean_expression", means}, {"z_score", scores}});
    return withUsersTitle(std::move(figure), presentation);
}

Figure violins(std::span<const CellValues> genes, const Groups& groups, const model::Presentation& presentation,
               const Groups* split) {
    const CellValues& first = genes.front();
    Violins plot{gridOfGenes(genes, groups), first.gene ? std::string("Expression, ") + expressionUnit : ""};
    std::vector<int> violinOf = groups.groupOf;
    if (split != nullptr) {
        plot.levels = {split->names, split->colours};
        for (std::size_t cell = 0; cell < violinOf.size(); ++cell) {
            const int level = split->groupOf[cell];
            violinOf[cell] = violinOf[cell] < 0 || level < 0 ? -1 : violinOf[cell] * split->count() + level;
        }
    }
    for (const CellValues& gene : genes)
        plot.spreads.push_back(
            spreadsOf(gene.values, violinOf, groups.count() * (split != nullptr ? split->count() : 1)));

    const std::string by = "by " + groups.kind + (split != nullptr ? " and " + split->kind : "");
    const bool one = genes.size() == 1;
    const auto unknown = std::ranges::count_if(first.values, [](float value) { return !std::isfinite(value); });
    Figure figure = violinsFigure(plot);
    figure.title = (one ? first.name : "Expression") + " " + by;
    figure.name = "Violins, " + (one ? first.name + " " : "") + by;
    figure.caption = groups.leftOut() + (split != nullptr ? split->leftOut() : "") +
                     leftOutWithout(unknown, first.name) +
                     (one || !first.gene ? "" : "Each gene has its own axis from 0. ") +
                     "Violins are equally thick, whatever their number of cells." +
                     (plot.roomy() ? " Dot: median. Bar: the middle half." : "");
    figure.numbers = [plot = std::move(plot), groupTitle = groups.columnTitle(),
                      levelTitle = split != nullptr ? split->columnTitle() : ""] {
        return violinsCsv(plot, groupTitle, levelTitle);
    };
    return withUsersTitle(std::move(figure), presentation);
}

}  // namespace cellproof::plots
