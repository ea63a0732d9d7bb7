#include "plots/comparison.hpp"

#include <algorithm>

#include "base/csv.hpp"
#include "figure/change_grid.hpp"
#include "figure/p_value.hpp"
#include "figure/pathway_bars.hpp"
#include "figure/sample_shares.hpp"
#include "figure/volcano.hpp"

namespace cellproof::plots {
namespace {

constexpr std::size_t pathwaysDrawn = 12;

Figure volcanoBetween(const std::string& title, const std::string& first, const std::string& second,
                      const auto& columns, const std::string& marked) {
    auto genes = std::make_shared<std::vector<Volcano::Gene>>();
    int selected = -1;
    for (int gene = 0; gene < std::ssize(columns.adjustedP); ++gene) {
        genes->push_back({columns.gene[gene], columns.logFoldChange[gene], columns.adjustedP[gene]});
        if (columns.gene[gene] == marked) selected = gene;
    }
    Figure figure = volcanoFigure({title, first, second, genes, selected});
    figure.name = "Volcano, " + title;
    figure.caption = "Coloured genes change at least twofold, with an adjusted p below 0.05.";
    figure.numbers = [genes] {
        CsvWriter csv;
        csv.titles({"gene", "log2_fold_change", "adjusted_p"}).endRow();
        for (const Volcano::Gene& gene : *genes)
            csv.text(gene.name).number(gene.logFoldChange).number(gene.adjustedP).endRow();
        return csv.content();
    };
    return figure;
}

std::string spacedGenes(const Texts& genes) {
    std::string text;
    for (const std::string& gene : genes) text += (text.empty() ? "" : " ") + gene;
    return text;
}

CsvWriter& numberIfAny(CsvWriter& csv, std::optional<double> value) {
    return value ? csv.number(*value) : csv.text("");
}

/// `bars` has what the sets are of as its title, and no rows yet.
Figure setBars(PathwayBars bars, const std::vector<model::Pathway>& sets) {
    bars.title = (sets.empty() ? "No" : sets.front().collection) + " pathways, " + bars.title;
    for (const model::Pathway& set : sets)
        bars.rows.push_back({set.title, set.up, set.adjustedP, spacedGenes(set.genes)});
    Figure figure = pathwayBarsFigure(std::move(bars));
    figure.numbers = [sets] {
        CsvWriter csv;
        csv.titles({"gene_set", "direction", "adjusted_p", "genes"}).endRow();
        for (const model::Pathway& set : sets)
            csv.text(set.title)
                .text(set.up ? "up" : "down")
                .number(set.adjustedP)
                .text(spacedGenes(set.genes))
                .endRow();
        return csv.content();
    };
    return figure;
}

}  // namespace

std::string titleOf(const model::Conditions& conditions) {
    return conditions.treated + " against " + conditions.control;
}

std::string titleOf(const model::Conditions& conditions, int type) {
    return conditions.types[type].name + ": " + titleOf(conditions);
}

Figure volcanoOf(const model::Conditions& conditions, int type, const model::ChangedGenes& genes,
                 const std::string& marked) {
    return volcanoBetween(titleOf(conditions, type), conditions.treated, conditions.control, genes, marked);
}

Figure volcanoOf(const model::Comparison& comparison, const model::ComparedGenes& genes, const std::string& marked) {
    return volcanoBetween(comparison.first + " against " + comparison.second, comparison.first, comparison.second,
                          genes, marked);
}

Texts collectionsOf(std::span<const model::Pathway> sets) {
    Texts collections;
    for (const model::Pathway& set : sets) {
        if (std::ranges::count(collections, set.collection) == 0) collections.push_back(set.collection);
    }
    return collections;
}

std::vector<model::Pathway> clearestPathways(std::span<const model::Pathway> sets, const std::string& collection) {
    std::vector<model::Pathway> clearest;
    for (const model::Pathway& set : sets) {
        if (set.collection == collection && clearest.size() < pathwaysDrawn) clearest.push_back(set);
    }
    std::ranges::stable_partition(clearest, &model::Pathway::up);
    return clearest;
}

Figure pathwaysOf(const model::Conditions& conditions, int type, const std::vector<model::Pathway>& sets) {
    return setBars({titleOf(conditions, type), conditions.treated, conditions.control}, sets);
}

Figure markerPathwaysOf(const std::string& cluster, const std::vector<model::Pathway>& sets) {
    return setBars({cluster, cluster}, sets);
}

Figure overviewOf(const model::Conditions& conditions, const model::ChangeOverview& overview) {
    ChangeGrid grid{"Changes by cell type, " + titleOf(conditions), overview.types};
    for (const auto& gene : overview.genes)
        grid.genes.push_back({gene.name, gene.pattern == "shared" ? "Shared" : "Particular to one type",
                              gene.logFoldChanges, gene.passes});
    Figure figure = changeGridFigure(std::move(grid));
    figure.caption = "A dot marks an adjusted p below 0.05. Grey: too few counts to test.";
    figure.numbers = [overview] {
        CsvWriter csv;
        csv.titles({"gene", "pattern", "cell_type", "log2_fold_change", "significant"}).endRow();
        for (const auto& gene : overview.genes) {
            for (int type = 0; type < std::ssize(overview.types); ++type) {
                csv.text(gene.name).text(gene.pattern).text(overview.types[type]);
                numberIfAny(csv, gene.logFoldChanges[type]).number(gene.passes[type]).endRow();
            }
        }
        return csv.content();
    };
    return figure;
}

Figure proportionsOf(const model::Conditions& conditions) {
    SampleShares shares{conditions.control, conditions.treated, conditions.paired.value_or(false), "Adj. p"};
    for (const auto& type : conditions.types)
        shares.rows.push_back(
            {type.name, {}, type.proportion.adjustedP ? pValueText(*type.proportion.adjustedP) : "–"});
    for (int place = 0; place < std::ssize(conditions.samples); ++place) {
        const auto& sample = conditions.samples[place];
        if (!sample.used) continue;
        shares.samples.push_back({sample.name, sample.treated, sample.cells});
        for (int type = 0; type < std::ssize(shares.rows); ++type)
            shares.rows[type].cells.push_back(conditions.types[type].cells[place]);
    }
    Figure figure = sampleSharesFigure(shares);
    figure.title += ", " + titleOf(conditions);
    figure.name = "Proportions, " + titleOf(conditions);
    figure.caption = shares.paired ? "A dot is a sample, and a line joins a donor's two." : "A dot is a sample.";
    figure.numbers = [shares] {
        CsvWriter csv;
        csv.titles({"cell_type", "sample", "condition", "cells", "cells_in_sample"}).endRow();
        for (const SampleShares::Row& row : shares.rows) {
            for (int place = 0; place < std::ssize(shares.samples); ++place) {
                const SampleShares::Sample& sample = shares.samples[place];
                csv.text(row.name).text(sample.name).text(sample.treated ? shares.treated : shares.control);
                csv.number(row.cells[place]).number(sample.cells).endRow();
            }
        }
        return csv.content();
    };
    return figure;
}

}  // namespace cellproof::plots
