#include "base/column_numbers.hpp"
#include "features/explore/bins.hpp"
#include "markers/expression.hpp"
#include "markers/gene_set_score.hpp"
#include "study/feature.hpp"

namespace cellproof {

struct GeneSet {
    Setting<std::string> name;
    Setting<Texts> genes;
};

struct GeneSets {
    static constexpr auto place = "";
    Setting<std::vector<GeneSet>> geneSets{
        {},
        "Gene sets",
        "Named lists of genes. Each cell gets a score for each, against control genes of like expression."};
};

namespace {

constexpr std::size_t similarGenes = 8;
constexpr std::size_t mostNumbersAsCategories = 40;  // As many as there are colours.
constexpr std::size_t mostCategoriesShown = 500;     // More are identifiers, not groups.

ExpressionBins binGenes(const Cells& cells, const Task& task) {
    ExpressionBins bins;
    bins.ofGene = expressionBins(meanExpression(cells.counts, cells.measures.total, task));
    return bins;
}

/// Without controls, the set has no score.
std::vector<int> controlsOf(const GeneList& set, const ExpressionBins& bins, const Seeds& seeds) {
    return controlGenes(bins.ofGene, set.ascending(), {.seed = seeds.of("control genes")});
}

Answer scoreOfGeneSet(std::string_view name, const Source& source, const GeneSets& sets, const Seeds& seeds,
                      const Cells& cells, const ExpressionBins& bins) {
    const GeneSet* set = itemWith(sets.geneSets(), [](const GeneSet& other) { return other.name(); }, name);
    if (set == nullptr) return NoAnswer::noSuchThing;
    const GeneList list = source.findGenes(set->genes());
    const std::vector<int> controls = controlsOf(list, bins, seeds);
    if (controls.empty()) return NoAnswer::noSuchThing;
    return geneSetScore(cells.counts, cells.measures.total, list.ascending(), controls);
}

void describeColumns(model::Summary& summary, const Study& study, const Cells& /*ready*/) {
    summary.sealedAnnotations = study.seal().hiddenColumns();
    for (const Annotation* column : study.seal().shownColumns()) {
        if (column->name != "sample" && isMeasure(*column, mostNumbersAsCategories)) {
            summary.colourings.push_back({"number/" + column->name, column->name});
        } else if (column->levels.size() > 1 && column->levels.size() <= mostCategoriesShown) {
            summary.annotations.push_back({column->name, static_cast<int>(column->levels.size()), column->order});
        }
    }
}

void describeGeneSets(model::Summary& summary, const Source& source, const GeneSets& sets, const Seeds& seeds,
                      const ExpressionBins& bins) {
    std::set<std::string> seen;
    for (const GeneSet& set : sets.geneSets()) {
        const std::string& name = set.name();
        const GeneList matched = source.findGenes(set.genes());
        const auto controls = static_cast<int>(controlsOf(matched, bins, seeds).size());
        std::string problem;
        if (!seen.insert(name).second) {
            problem = "It has no score, because an earlier set has its name. Rename it.";
        } else if (matched.genes.empty()) {
            problem = "It has no score, because none of its genes is in the data. Give symbols or ids of this species.";
        } else if (controls == 0) {
            problem = "It has no score, because no gene of like expression is left as a control. Give fewer genes.";
        } else {
            summary.colourings.push_back({"geneset/" + name, name + " (gene set)"});
            if (!matched.unknown.empty())
                problem = "Not in the data, and left out: " + listOf(matched.unknown, 12) + ".";
        }
        if (!problem.empty()) summary.notes.push_back("Gene set “" + name + "”: " + problem);
        summary.geneSets.push_back({name, static_cast<int>(matched.genes.size()), controls, matched.unknown, problem});
    }
}

model::GeneSearch searchGenes(std::string_view text, const Source& source) {
    const std::string lowerText = lowerCase(text);
    const std::optional<int> exact = source.index().find(text);
    std::vector<int> matches = placesWhere(
        source.genes().count(), [&](int gene) { return gene != exact && source.geneMentions(gene, lowerText); });
    std::ranges::stable_sort(matches, {}, [&](int gene) { return source.genes().symbols[gene].size(); });
    matches.resize(std::min(matches.size(), similarGenes));
    return {exact ? std::optional(source.geneName(*exact)) : std::nullopt,
            listFrom(matches, [&](int gene) { return source.geneName(gene); })};
}

const Annotation& shownColumn(const Study& study, std::string_view name) {
    const Annotation* column = study.seal().shownAsRead(name);
    if (column == nullptr) throw InputError("The column is sealed, or is not there.");
    return *column;
}

}  // namespace

void addExplore(Catalogue& catalogue) {
    catalogue.settings<GeneSets>(210);
    catalogue
        .stage({.place = 140,
                .name = "values",
                .title = "Preparing colours",
                .cost = [](const Workload& size) { return 5e-9 * size.entries; },
                .canWait = true,
                .quick = true},
               binGenes)
        .saved([](auto fields, auto& bins) { fields.numbers("bins", bins.ofGene, fields.genes()); });
    catalogue.part(140, describeColumns);
    catalogue.part(140, describeGeneSets);
    catalogue.query("gene/", [](std::string_view name, const Source& source, const Cells& cells) -> Answer {
        const std::optional<int> gene = source.index().find(name);
        return gene ? Answer(geneExpression(cells.counts, cells.measures.total, *gene)) : NoAnswer::noSuchThing;
    });
    catalogue.query("column/", [](std::string_view name, const Study& study, const Cells& cells) {
        return asFloats(selectFrom(shownColumn(study, name).withLevels().levelOf, cells.origin));
    });
    catalogue.query("number/", [](std::string_view name, const Study& study, const Cells& cells) {
        return asFloats(selectFrom(numbersIn(shownColumn(study, name)), cells.origin));
    });
    catalogue.query("genes/", searchGenes);
    catalogue.query("geneset/", scoreOfGeneSet);
}

}  // namespace cellproof
