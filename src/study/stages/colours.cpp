#include "study/stages/colours.hpp"

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <set>

#include "base/select.hpp"
#include "base/text.hpp"
#include "markers/expression.hpp"
#include "markers/gene_set_score.hpp"
#include "study/queries.hpp"
#include "study/stages/cells.hpp"
#include "study/stages/group_summaries.hpp"
#include "study/stages/open_columns.hpp"

namespace cellproof {
namespace {

constexpr std::size_t similarGenes = 8;
constexpr std::size_t mostNumbersAsCategories = 40;  // As many as there are colours.
constexpr std::size_t mostCategoriesShown = 500;     // More are identifiers, not groups.

std::shared_ptr<const StageResult> prepareColours(const Study& study, const Task& task) {
    const Cells& cells = study.get<Cells>();
    auto colours = std::make_shared<Colours>(study.survey().genes);
    colours->expressionBinOf = expressionBins(meanExpression(cells.counts, cells.measures.total, task));
    return colours;
}

float numberInLevel(const std::string& level) {
    char* end = nullptr;
    const float number = std::strtof(level.c_str(), &end);
    return *end == 0 && std::isfinite(number) ? number : NAN;
}

/// Every state asks this of every column, so it reads evenly spaced levels only. One of them may be a word, as "NA" is.
bool showsAsScale(const Annotation& column, const Survey& survey) {
    if (&column == &survey.sampleOf || column.levels.size() <= mostNumbersAsCategories || holdsCodes(column))
        return false;
    int words = 0;
    for (std::size_t probe = 0; probe <= mostNumbersAsCategories; ++probe) {
        words += std::isnan(numberInLevel(column.levels[probe * (column.levels.size() - 1) / mostNumbersAsCategories]));
    }
    return words <= 1;
}

std::vector<float> numbersInColumn(const Annotation& column, std::span<const int> cells) {
    std::vector<float> ofLevel, numbers;
    for (const std::string& level : column.levels) ofLevel.push_back(numberInLevel(level));
    for (const int cell : cells) {
        numbers.push_back(column.levelOf[cell] == unassigned ? NAN : ofLevel[column.levelOf[cell]]);
    }
    return numbers;
}

struct MatchedGeneSet {
    std::vector<int> genes;
    std::vector<int> controls;  // Without any, the set has no score.
    std::vector<std::string> unknown;
};

MatchedGeneSet matchGeneSet(const Study& study, const Colours& colours, const Json& set) {
    MatchedGeneSet matched;
    std::set<int> genes;
    for (const std::string& name : set.at("genes").get<std::vector<std::string>>()) {
        if (const auto gene = colours.index.find(name)) {
            genes.insert(*gene);
        } else {
            matched.unknown.push_back(name);
        }
    }
    matched.genes.assign(genes.begin(), genes.end());
    matched.controls =
        controlGenes(colours.expressionBinOf, matched.genes, {.seed = study.plan().seed("control genes")});
    return matched;
}

std::optional<std::vector<float>> scoreOfGeneSet(const Study& study, const Colours& colours, std::string_view name) {
    for (const Json& set : study.plan().at("/gene_sets")) {
        if (set.at("name").get<std::string>() != name) continue;
        const MatchedGeneSet matched = matchGeneSet(study, colours, set);
        if (matched.controls.empty()) return {};
        const Cells& cells = study.get<Cells>();
        return geneSetScore(cells.counts, cells.measures.total, matched.genes, matched.controls);
    }
    return {};
}

void describeGeneSets(const Study& study, const Colours& colours, Json& summary) {
    std::set<std::string> seen;
    for (const Json& set : study.plan().at("/gene_sets")) {
        const std::string name = set.at("name");
        const MatchedGeneSet matched = matchGeneSet(study, colours, set);
        std::string problem;
        if (!seen.insert(name).second) {
            problem = "It has no score, because an earlier set has its name. Rename it.";
        } else if (matched.genes.empty()) {
            problem = "It has no score, because none of its genes is in the data. Give symbols or ids of this species.";
        } else if (matched.controls.empty()) {
            problem = "It has no score, because no gene of like expression is left as a control. Give fewer genes.";
        } else {
            addColouring(summary, "geneset/" + name, name + " (gene set)", "linear");
            if (!matched.unknown.empty())
                problem = "Not in the data, and left out: " + listOf(matched.unknown, 12) + ".";
        }
        if (!problem.empty()) summary["notes"].push_back("Gene set “" + name + "”: " + problem);
        summary["gene_sets"].push_back({{"name", name},
                                        {"genes", matched.genes.size()},
                                        {"controls", matched.controls.size()},
                                        {"unknown", matched.unknown},
                                        {"problem", problem}});
    }
}

std::string searchGenes(const Genes& genes, const Colours& colours, std::string_view text) {
    const std::string lowerText = lowerCase(text);
    const std::optional<int> exact = colours.index.find(text);
    std::vector<int> matches;
    for (int gene = 0; gene < genes.count(); ++gene) {
        if (gene != exact && geneMentions(genes, gene, lowerText)) matches.push_back(gene);
    }
    std::ranges::stable_sort(matches, {}, [&](int gene) { return genes.symbols[gene].size(); });
    matches.resize(std::min(matches.size(), similarGenes));
    Json similar = Json::array();
    for (const int gene : matches) similar.push_back(colours.geneName(genes, gene));
    return jsonText({{"exact", exact ? Json(colours.geneName(genes, *exact)) : Json()}, {"similar", similar}});
}

struct ShownGroups {
    std::vector<int> groupOf;
    int count = 0;
};

std::optional<ShownGroups> shownGroups(const Study& study, std::string_view query) {
    if (const auto name = after("partition/", query)) {
        if (const Partition* found = study.partition(*name)) return ShownGroups{found->clusterOf, found->clusters()};
    }
    const auto name = after("column/", query);
    const Annotation* column = name ? openColumn(study, *name) : nullptr;
    if (column == nullptr || column->levels.size() > mostCategoriesShown) return {};
    return ShownGroups{selectFrom(column->levelOf, study.get<Cells>().origin), static_cast<int>(column->levels.size())};
}

std::string violinsText(std::span<const float> values, const ShownGroups& groups) {
    Json violins = Json::array();
    for (ValueSpread& spread : spreadsOf(values, groups.groupOf, groups.count)) {
        for (double& height : spread.density) height = std::round(1000 * height) / 1000;
        violins.push_back({{"cells", spread.cells},
                           {"mean", spread.mean},
                           {"quartiles", spread.quartiles},
                           {"density", spread.density}});
    }
    return jsonText(violins);
}

std::string compositionText(const ShownGroups& parts, const ShownGroups& groups) {
    std::vector<std::vector<int>> counts(groups.count, std::vector<int>(parts.count + 1));
    for (std::size_t cell = 0; cell < groups.groupOf.size(); ++cell) {
        const int group = groups.groupOf[cell], part = parts.groupOf[cell];
        if (group != unassigned) ++counts[group][part == unassigned ? parts.count : part];
    }
    return jsonText(counts);
}

}  // namespace

const Stage Colours::stage{
    .name = "values",
    .title = "Preparing colours",
    .needs = {&Cells::stage},
    .cost = [](const Workload& size) { return 5e-9 * size.entries; },
    .run = prepareColours,
};

bool geneMentions(const Genes& genes, int gene, const std::string& lowerText) {
    return lowerCase(genes.symbols[gene]).find(lowerText) != std::string::npos ||
           lowerCase(genes.ids[gene]).find(lowerText) != std::string::npos;
}

const std::string& Colours::geneName(const Genes& genes, int gene) const {
    return index.find(genes.symbols[gene]) == gene ? genes.symbols[gene] : genes.ids[gene];
}

std::optional<std::vector<float>> Colours::valuesOf(const Study& study, std::string_view query) const {
    const Cells& cells = study.get<Cells>();
    if (const auto name = after("gene/", query)) {
        if (const auto gene = index.find(*name)) return geneExpression(cells.counts, cells.measures.total, *gene);
    }
    if (const auto name = after("geneset/", query)) return scoreOfGeneSet(study, *this, *name);
    if (const auto name = after("column/", query)) {
        if (const auto* column = openColumn(study, *name)) return asFloats(selectFrom(column->levelOf, cells.origin));
    }
    if (const auto name = after("number/", query)) {
        if (const auto* column = openColumn(study, *name)) return numbersInColumn(*column, cells.origin);
    }
    if (query.starts_with("measure/") || query.starts_with("antibody/")) {
        Answer answer = cells.answer(study, query);
        if (auto* values = std::get_if<std::vector<float>>(&answer)) return std::move(*values);
    }
    return {};
}

void Colours::describe(const Study& study, Json& summary) const {
    const std::vector<const Annotation*> open = visibleColumns(study);
    for (const Annotation* column : columnsOf(study.survey())) {
        if (repeatsSample(*column, study.survey())) continue;
        if (std::ranges::count(open, column) == 0) {
            summary["sealed_annotations"].push_back(column->name);
        } else if (showsAsScale(*column, study.survey())) {
            addColouring(summary, "number/" + column->name, column->name, "linear");
        } else if (column->levels.size() > 1 && column->levels.size() <= mostCategoriesShown) {
            summary["annotations"].push_back({{"name", column->name}, {"levels", column->levels.size()}});
        }
    }
    describeGeneSets(study, *this, summary);
}

Answer Colours::answer(const Study& study, std::string_view query) const {
    if (const auto text = after("genes/", query)) return searchGenes(study.survey().genes, *this, *text);
    if (const std::size_t feed = query.find('\n'); feed != std::string_view::npos) {
        const auto value = after("violins/", query.substr(0, feed));
        const auto part = after("composition/", query.substr(0, feed));
        if (const auto groups = value || part ? shownGroups(study, query.substr(feed + 1)) : std::nullopt) {
            if (const auto values = value ? valuesOf(study, *value) : std::nullopt)
                return violinsText(*values, *groups);
            if (const auto parts = part ? shownGroups(study, *part) : std::nullopt)
                return compositionText(*parts, *groups);
        }
    }
    if (auto values = valuesOf(study, query)) return std::move(*values);
    return {};
}

}  // namespace cellproof
