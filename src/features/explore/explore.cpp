#include "base/column_numbers.hpp"
#include "features/explore/bins.hpp"
#include "features/explore/violins.hpp"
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

void describeColumns(model::Summary& summary, const Study& study, const ExpressionBins& /*ready*/) {
    summary.sealedAnnotations = study.seal().hiddenColumns();
    for (const Annotation* column : study.seal().shownColumns()) {
        if (column->name != "sample" && isMeasure(*column, mostNumbersAsCategories)) {
            summary.colourings.push_back({"number/" + column->name, column->name});
        } else if (column->levels.size() > 1 && column->levels.size() <= mostCategoriesShown) {
            summary.annotations.push_back({column->name, static_cast<int>(column->levels.size())});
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
    const Annotation* column = study.seal().shown(name);
    if (column == nullptr) throw InputError("The column is sealed, or is not there.");
    return *column;
}

struct ShownGroups {
    std::vector<int> groupOf;
    int count = 0;
};

/// `query` is `partition/NAME` or `column/NAME`.
ShownGroups shownGroups(const Study& study, const Cells& cells, std::string_view query) {
    const std::string_view name = query.substr(query.find('/') + 1);
    if (const Partition* found = query.starts_with("partition/") ? study.partitions().find(name) : nullptr)
        return {found->clusterOf, found->clusters()};
    const Annotation& column = shownColumn(study, name);
    if (!query.starts_with("column/") || column.levels.size() > mostCategoriesShown)
        throw InputError("These are no groups.");
    return {selectFrom(column.levelOf, cells.origin), static_cast<int>(column.levels.size())};
}

/// The request is VALUES⏎GROUPS, with a line feed between two queries.
std::vector<model::Violin> violinsOf(std::string_view request, const Study& study, const Cells& cells) {
    const ShownGroups groups = shownGroups(study, cells, request.substr(request.find('\n') + 1));
    std::vector<model::Violin> violins =
        spreadsOf(numbersOf(study, request.substr(0, request.find('\n'))), groups.groupOf, groups.count);
    for (model::Violin& violin : violins) {
        for (double& height : violin.density) height = std::round(1000 * height) / 1000;
    }
    return violins;
}

/// The request is PARTS⏎GROUPS. Gives cells by group and part, with a last part for those that have none.
std::vector<std::vector<int>> compositionOf(std::string_view request, const Study& study, const Cells& cells) {
    const ShownGroups parts = shownGroups(study, cells, request.substr(0, request.find('\n')));
    const ShownGroups groups = shownGroups(study, cells, request.substr(request.find('\n') + 1));
    std::vector<std::vector<int>> counts(groups.count, std::vector<int>(parts.count + 1));
    for (std::size_t cell = 0; cell < groups.groupOf.size(); ++cell) {
        const int group = groups.groupOf[cell], part = parts.groupOf[cell];
        if (group != unassigned) ++counts[group][part == unassigned ? parts.count : part];
    }
    return counts;
}

}  // namespace

void addExplore(Catalogue& catalogue) {
    catalogue.settings<GeneSets>(210);
    catalogue.stage({.place = 140,
                     .name = "values",
                     .title = "Preparing colours",
                     .cost = [](const Workload& size) { return 5e-9 * size.entries; }},
                    binGenes);
    catalogue.part(140, describeColumns);
    catalogue.part(140, describeGeneSets);
    catalogue.query("gene/", [](std::string_view name, const Source& source, const Cells& cells) -> Answer {
        const std::optional<int> gene = source.index().find(name);
        return gene ? Answer(geneExpression(cells.counts, cells.measures.total, *gene)) : NoAnswer::noSuchThing;
    });
    catalogue.query("column/", [](std::string_view name, const Study& study, const Cells& cells) {
        return asFloats(selectFrom(shownColumn(study, name).levelOf, cells.origin));
    });
    catalogue.query("number/", [](std::string_view name, const Study& study, const Cells& cells) {
        return asFloats(selectFrom(numbersIn(shownColumn(study, name)), cells.origin));
    });
    catalogue.query("genes/", searchGenes);
    catalogue.query("geneset/", scoreOfGeneSet);
    catalogue.query("violins/", violinsOf);
    catalogue.query("composition/", compositionOf);
}

}  // namespace cellproof
