#include "features/conditions/conditions.hpp"
#include "model/comparison.hpp"

// Which changes the cell types share, and which are particular to one.

namespace cellproof {
namespace {

constexpr double differsBeyond = 1.96;  // Standard errors.
constexpr std::size_t genesInOverviewTable = 30;
constexpr std::size_t typesInOverviewTable = 10;

struct GeneAcrossTypes {
    int gene = 0;
    std::vector<const Effect*> effects;  // By type. Null where it was not tested.
    int tested = 0, up = 0, down = 0;
    int clearest = 0;  // The type with the least adjusted p.
    std::string pattern;
};

/// A change that passes in one type and fails in another may be the same in both, so `particular` needs a difference.
std::string patternOf(const GeneAcrossTypes& gene) {
    const int changed = gene.up + gene.down;
    if (gene.up > 0 && gene.down > 0) return "opposite";
    if (changed > 1) return 2 * changed > gene.tested ? "shared" : "some";
    if (gene.tested == 1) return "tested_in_one";
    const Effect* own = gene.effects[gene.clearest];
    const auto isSmaller = [&](const Effect* other) {
        return other == nullptr || other == own ||
               (own->size - other->size) * (gene.up - gene.down) > differsBeyond * std::hypot(own->error, other->error);
    };
    return std::ranges::all_of(gene.effects, isSmaller) ? "particular" : "some";
}

/// The genes that change in any type: those that do in most types first, and then the clearest.
std::vector<GeneAcrossTypes> changesAcrossTypes(const Contrast& contrast) {
    std::map<int, GeneAcrossTypes> byGene;
    const std::vector<int> types = contrast.testedTypes();
    for (const int type : types) {
        for (const GeneEffect& gene : contrast.types[type].genes) {
            if (gene.effect.adjustedP >= errorRate) continue;
            GeneAcrossTypes& across = byGene[gene.gene];
            ++(gene.effect.size > 0 ? across.up : across.down);
        }
    }
    for (const int type : types) {
        for (const GeneEffect& gene : contrast.types[type].genes) {
            const auto found = byGene.find(gene.gene);
            if (found == byGene.end()) continue;
            GeneAcrossTypes& across = found->second;
            across.effects.resize(contrast.types.size());
            across.effects[type] = &gene.effect;
            if (++across.tested == 1 || gene.effect.adjustedP < across.effects[across.clearest]->adjustedP)
                across.clearest = type;
        }
    }
    std::vector<GeneAcrossTypes> genes;
    for (auto& [gene, across] : byGene) {
        across.gene = gene;
        across.pattern = patternOf(across);
        genes.push_back(std::move(across));
    }
    std::ranges::stable_sort(genes, {}, [](const GeneAcrossTypes& gene) {
        return std::pair(-gene.up - gene.down, gene.effects[gene.clearest]->p);
    });
    return genes;
}

/// Those with this pattern, and if `type` is given, clearest in it.
std::vector<int> genesWithPattern(std::span<const GeneAcrossTypes> genes, std::string_view pattern, int type = -1) {
    std::vector<int> found;
    for (const GeneAcrossTypes& gene : genes) {
        if (gene.pattern == pattern && (type < 0 || gene.clearest == type)) found.push_back(gene.gene);
    }
    return found;
}

void describeOverview(model::Summary& summary, const Source& source, const Conditions& conditions) {
    const auto named = [&](const std::vector<int>& genes) {
        return countOf(genes.size(), "gene") + (genes.empty() ? "" : " (" + firstSymbols(source, genes, 5) + ")");
    };
    for (const Contrast& contrast : conditions.contrasts) {
        const std::vector<GeneAcrossTypes> genes = changesAcrossTypes(contrast);
        if (genes.empty() || contrast.testedTypes().size() < 2) continue;
        std::string text =
            "Changed alike in most of the types that test them: " + named(genesWithPattern(genes, "shared")) + ".";
        Texts particular;
        for (const int type : contrast.testedTypes()) {
            if (const auto own = genesWithPattern(genes, "particular", type); !own.empty())
                particular.push_back(named(own) + " in " + contrast.types[type].name);
        }
        text +=
            " Changed in one type, and more than in any other: " + (particular.empty() ? "none" : listOf(particular)) +
            ".";
        for (const auto& [pattern, words] : {std::pair{"opposite", " Up in one type and down in another: "},
                                             {"tested_in_one", " Changed in the only type with enough counts: "}}) {
            if (const auto found = genesWithPattern(genes, pattern); !found.empty()) text += words + named(found) + ".";
        }
        summary.findings.push_back({"overview", "What the cell types share, " + contrast.title(), text});
    }
}

model::ChangeOverview overviewOf(const Source& source, const Contrast& contrast) {
    std::vector<int> types = contrast.testedTypes();
    std::ranges::stable_sort(types, std::greater(), [&](int type) { return contrast.types[type].changed().size(); });
    types.resize(std::min(types.size(), typesInOverviewTable));
    model::ChangeOverview overview{listFrom(types, [&](int type) { return contrast.types[type].name; })};
    const std::vector<GeneAcrossTypes> genes = changesAcrossTypes(contrast);
    const auto addGenes = [&](const std::string& pattern, std::size_t most, int only) {
        for (const int gene : genesWithPattern(genes, pattern, only) | std::views::take(most)) {
            model::ChangeOverview::Gene& row = overview.genes.emplace_back(source.geneName(gene), pattern);
            for (const Effect* effect : selectFrom(itemWith(genes, &GeneAcrossTypes::gene, gene)->effects, types)) {
                row.logFoldChanges.push_back(effect ? std::optional(effect->size) : std::nullopt);
                row.passes.push_back(effect && effect->adjustedP < errorRate ? 1 : 0);
            }
        }
    };
    addGenes("shared", genesInOverviewTable / 2, -1);
    for (const int type : types) addGenes("particular", genesInOverviewTable / typesInOverviewTable, type);
    return overview;
}

Answer answerOverview(std::string_view contrast, const Source& source, const Conditions& conditions) {
    if (placeIn(contrast) >= conditions.contrasts.size()) return NoAnswer::noSuchThing;
    return answerOf(overviewOf(source, conditions.contrasts[placeIn(contrast)]));
}

void reportOverview(Report& report, const Source& source, const Conditions& conditions) {
    Html html;
    for (const Contrast& contrast : conditions.contrasts) {
        const model::ChangeOverview overview = overviewOf(source, contrast);
        if (overview.types.size() < 2) continue;
        std::vector<HtmlColumn> columns{{"Gene"}, {"Pattern"}};
        for (const std::string& type : overview.types) columns.push_back({type, true});
        HtmlRows rows;
        for (const auto& [name, pattern, changes, passes] : overview.genes) {
            Texts& row = rows.emplace_back(Texts{name, pattern});
            for (const std::optional<double>& change : changes)
                row.push_back(change ? decimal(*change, 1) + (passes[row.size() - 2] == 1 ? "*" : "") : "");
        }
        html.table("Log2 fold changes of the leading genes, " + contrast.title() +
                       ". A star marks an adjusted p below 0.05, and a gap too few counts",
                   columns, rows);
    }
    report.body.section("Genes by cell types", html);
}

/// A row for each gene that changes in a comparison, and a column for each type.
Answer overviewFile(const Study& study, const Conditions& conditions) {
    if (conditions.contrasts.empty()) return NoAnswer::noSuchThing;
    const Genes& genes = study.source().genes();
    const char* exploratory = study.exploratory() ? "true" : "false";
    CsvWriter csv;
    csv.titles({"gene", "gene_id", "control", "treated", "pattern", "clearest_in", "types_tested", "types_up",
                "types_down", "exploratory"});
    for (const Contrast::CellType& type : conditions.contrasts.front().types) csv.text("log2_fold_change:" + type.name);
    csv.endRow();
    for (const Contrast& contrast : conditions.contrasts) {
        for (const GeneAcrossTypes& gene : changesAcrossTypes(contrast)) {
            csv.text(genes.symbols[gene.gene]).text(genes.ids[gene.gene]);
            csv.text(contrast.experiment.control).text(contrast.experiment.treated);
            csv.text(gene.pattern).text(contrast.types[gene.clearest].name);
            csv.number(gene.tested).number(gene.up).number(gene.down).text(exploratory);
            for (const Effect* effect : gene.effects) csv.number(effect ? effect->size : untested);
            csv.endRow();
        }
    }
    return csv.content();
}

}  // namespace

void addConditionOverview(Catalogue& catalogue) {
    catalogue.file({.place = 135, .name = "changed_genes.csv", .offer = "The changed genes by cell types"},
                   overviewFile);
    catalogue.query("overview/", answerOverview);
    catalogue.part(402, describeOverview);
    catalogue.part(402, reportOverview);
}

}  // namespace cellproof
