#pragma once

#include "features/quality/quality.hpp"
#include "prep/features.hpp"
#include "prep/sketch.hpp"

namespace cellproof {

struct SketchSettings {
    static constexpr auto place = "/sketch";
    Setting<std::optional<int>> cells{30000,
                                      "Cells in the sketch",
                                      "With more cells, the genes, components, clusters and maps are learnt on this "
                                      "many, rare ones included. Every other cell then follows its nearest.",
                                      {.min = 200, .max = 100000000, .empty = "All cells", .older = "null"}};
};

/// The cells on which the components, clusters and maps are learnt. It runs only if the input has more.
/// It is empty if the filter left no more than a sketch holds.
struct Sketch : StageResult, CellSketch {};

struct GeneSettings {
    static constexpr auto place = "/genes";
    Setting<std::string> source{
        "variable",
        "Gene source",
        "The most variable genes, those that ICIM finds by splitting the cells again and again, or your own list.",
        {.choices = "variable icim list"}};
    Setting<std::string> recipe{"variance",
                                "Recipe",
                                "How genes are ranked, and values normalised. variance ranks by the variance of logged "
                                "values, standard as Scanpy's tutorial does, and cpm is log2(counts per million + 1).",
                                {.choices = "variance standard zheng cpm"}};
    Setting<int> count{
        1000, "Variable genes", "How many of the most variable genes are used.", {.min = 1, .max = 10000}};
    Setting<int> minCells{3, "Fewest cells with a gene", "Rarer genes are ignored.", {.min = 1, .max = 100000}};
    Setting<std::string> list{"", "Your genes",
                              "Symbols or ids, separated by spaces, commas, semicolons or new lines."};

    Setting<std::string> exclude{"", "Omit these genes",
                                 "They take no part in the clustering, but can still be markers."};
    Setting<bool> excludeRibosomal{false, "Omit ribosomal genes", "The genes of the ribosome's proteins."};
    Setting<bool> excludeMitochondrial{false, "Omit mitochondrial genes", "The genes of the mitochondrial genome."};
    Setting<bool> excludeSex{false, "Omit sex genes", "XIST and the genes of the Y chromosome."};
    Setting<bool> excludeCellCycle{false, "Omit cell-cycle genes", "About a hundred genes of the S and G2/M phases."};

    /// The classes of genes that are kept out.
    Texts excludedClasses() const;
    FeatureOptions options(const Source& input) const;
};

struct LearningSettings {
    static constexpr auto place = "/genes/learn";
    Setting<std::optional<int>> cells{{},
                                      "Learn on a sample of",
                                      "Genes are chosen on this many random cells, and then used for all.",
                                      {.min = 3, .max = 10000000, .empty = "All cells"}};
    Setting<std::vector<MarkerGate>> gates{
        {}, "Gates for learning", "Genes are chosen on the cells that these gates leave."};
    ColumnSetting<> column{{},
                           "Learn by the column",
                           "Genes are chosen on the cells with certain values in this column. It cannot be a key.",
                           {.empty = "None", .shapesClusters = true}};
    Setting<Texts> values{{}, "Values to learn on", "The values of that column."};

    /// The kept cells on which genes are chosen, ascending: by column, then by gates, then a uniform sample.
    /// Throws InputError if the column is sealed or too few cells are left.
    std::vector<int> choose(const Source& source, const Cells& kept, const Seeds& seeds, Texts& notes,
                            const Task& task) const;
};

/// Genes from a search of their own, in place of the variable ones.
struct FoundGenes : StageResult {
    using Seam = FoundGenes;
    /// Throws InputError, with the cause and what to try, if there are none.
    virtual std::vector<int> genesOrRefusal(const Source& source) const = 0;
    /// Completes "We chose 561 genes".
    virtual std::string howFound(MethodsText& text) const = 0;
};

/// The genes that the clustering uses, and how they are normalised.
struct GeneChoice : StageResult {
    Features features;
};

void transferGenes(auto& fields, auto& genes) {
    fields.places("genes", genes, fields.genes());
    fields.require("genes", std::ranges::adjacent_find(genes, std::greater_equal()) == genes.end());
}

void addGeneTexts(Catalogue& catalogue);

}  // namespace cellproof
