#include "features/conditions/conditions.hpp"
#include "model/comparison.hpp"
#include "study/frames.hpp"

namespace cellproof {
namespace {

std::optional<double> ifTested(double value) {
    return std::isnan(value) ? std::nullopt : std::optional(value);
}

/// Names the clearest genes of the types in which most change.
std::string leadingChanges(const Source& source, const Contrast& contrast) {
    constexpr int namedTypes = 3, namedGenes = 5;
    std::vector<int> types = contrast.testedTypes();
    std::ranges::stable_sort(types, std::greater(), [&](int type) { return contrast.types[type].changed().size(); });
    std::string text;
    for (const int type : types | std::views::take(namedTypes)) {
        Texts sides;
        for (const int sign : {1, -1}) {
            const std::vector<int> genes = contrast.types[type].changed(sign);
            if (genes.empty()) continue;
            sides.push_back(withCommas(genes.size()) + (sign > 0 ? " up (" : " down (") +
                            firstSymbols(source, genes, namedGenes) + ")");
        }
        if (!sides.empty()) text += " " + contrast.types[type].name + ": " + listOf(sides) + ".";
    }
    return text;
}

std::string contrastOutcome(const Source& source, const Contrast& contrast) {
    const UsableSamples& whole = contrast.wholeSamples;
    if (!whole.design.replicated()) return whole.whyNoTest;
    int tested = 0, changed = 0, shifted = 0;
    for (const Contrast::CellType& type : contrast.types) {
        tested += type.whyNoTest.empty();
        changed += !type.changed().empty();
        shifted += type.proportion.adjustedP < errorRate;
    }
    const std::string basis = whole.design.paired ? countOf(whole.design.controls, "pair")
                                                  : std::to_string(whole.design.treated) + " against " +
                                                        countOf(whole.design.controls, "sample");
    return "From " + basis + ", at an adjusted p below 0.05, the share of cells differs for " +
           (shifted == 0 ? "no cell type" : countOf(shifted, "cell type")) + ". " +
           (tested == 0
                ? contrast.types.front().whyNoTest
                : "Genes differ in " + std::to_string(changed) + " of " + countOf(tested, "tested type") + ".") +
           leadingChanges(source, contrast);
}

model::Conditions summaryOfContrast(const Contrast& contrast) {
    const Experiment& experiment = contrast.experiment;
    const UsableSamples& whole = contrast.wholeSamples;
    model::Conditions summary{{}, experiment.control, experiment.treated, experiment.paired, whole.leftOut};
    for (int i = 0; i < std::ssize(experiment.samples); ++i) {
        const ConditionSample& sample = experiment.samples[i];
        summary.samples.push_back(
            {sample.name, sample.treated, sample.cells, std::ranges::binary_search(whole.used, i)});
    }
    for (const Contrast::CellType& type : contrast.types) {
        summary.types.push_back(
            {type.name,
             type.cells,
             type.samples.leftOut,
             type.whyNoTest,
             static_cast<int>(type.genes.size()),
             static_cast<int>(type.changed(1).size()),
             static_cast<int>(type.changed(-1).size()),
             {ifTested(type.proportion.size), ifTested(type.proportion.p), ifTested(type.proportion.adjustedP)}});
    }
    return summary;
}

void describeConditions(model::Summary& summary, const Source& source, const Conditions& conditions) {
    const std::vector<Contrast>& contrasts = conditions.contrasts;
    summary.conditions =
        contrasts.empty() ? model::Conditions{conditions.refusals.front()} : summaryOfContrast(contrasts.front());
    if (contrasts.size() > 1) summary.comparisons = listFrom(contrasts, summaryOfContrast);
    for (const Contrast& contrast : contrasts) {
        std::string text = contrastOutcome(source, contrast);
        for (const std::string& remark : contrast.experiment.remarks) text += " " + remark;
        if (!contrast.wholeSamples.leftOut.empty()) text += " " + contrast.wholeSamples.leftOut;
        summary.findings.push_back({"conditions", contrast.title(), text});
    }
    for (const std::string& refusal : conditions.refusals) {
        summary.findings.push_back(
            {"conditions", contrasts.empty() ? "The conditions were not compared" : "A condition was not compared",
             refusal});
    }
}

/// Four digits are all that a screen shows, and keep a shared page small.
double fourDigits(double value) {
    std::array<char, 32> text{};
    std::snprintf(text.data(), text.size(), "%.4g", value);
    return std::strtod(text.data(), nullptr);
}

Answer conditionGenes(std::string_view places, const Source& source, const Conditions& conditions) {
    const auto [contrast, type] = conditions.placesIn(places);
    model::ChangedGenes table;
    for (const GeneEffect& gene : conditions.contrasts[contrast].types[type].genes) {
        table.gene.push_back(source.geneName(gene.gene));
        table.logFoldChange.push_back(fourDigits(gene.effect.size));
        if (std::isnan(gene.effect.p)) continue;
        table.p.push_back(fourDigits(gene.effect.p));
        table.adjustedP.push_back(fourDigits(gene.effect.adjustedP));
    }
    return answerOf(table);
}

void shareConditions(PageContents& page, const Conditions& conditions) {
    for (std::size_t contrast = 0; contrast < conditions.contrasts.size(); ++contrast) {
        page.byKey.push_back("overview/" + std::to_string(contrast));
        for (std::size_t type = 0; type < conditions.contrasts[contrast].types.size(); ++type) {
            for (const std::string topic : {"conditions/", "response_pathways/"})
                page.byKey.push_back(topic + std::to_string(contrast) + "/" + std::to_string(type));
            for (const int gene : conditions.contrasts[contrast].types[type].changed())
                page.furtherGenes.push_back(gene);
        }
    }
}

/// One strong gene of one cell type. The fields are the columns.
struct ConditionRow {
    std::string cellType, gene, geneId;
    double log2Cpm = 0, log2FoldChange = 0, t = 0, p = 1, adjustedP = 1;
    std::string control, treated;
    double controlSamples = 0, treatedSamples = 0;
    std::string paired, exploratory;
};

std::vector<ConditionRow> conditionRows(const Study& study, const Conditions& conditions) {
    const Genes& genes = study.source().genes();
    const char* exploratory = study.exploratory() ? "true" : "false";
    std::vector<ConditionRow> rows;
    for (const auto& [experiment, whole, types] : conditions.contrasts) {
        for (const Contrast::CellType& type : types) {
            const Design& design = type.samples.design;
            for (const auto& [gene, level, effect, residuals] : type.genes) {
                rows.push_back({type.name, genes.symbols[gene], genes.ids[gene], level, effect.size, effect.t, effect.p,
                                effect.adjustedP, experiment.control, experiment.treated,
                                static_cast<double>(design.controls), static_cast<double>(design.treated),
                                design.paired ? "true" : "false", exploratory});
            }
        }
    }
    return rows;
}

Answer conditionsFile(const Study& study, const Conditions& conditions) {
    if (conditions.contrasts.empty()) return NoAnswer::noSuchThing;
    return csvOfRows(conditionRows(study, conditions));
}

void frameConditions(Frames& frames, const Study& study, const Conditions& conditions) {
    const std::vector<ConditionRow> rows = conditionRows(study, conditions);
    if (!rows.empty()) frames.named["conditions"] = frameOfRows(rows);
}

/// A row for each cell type in each sample. With several contrasts, the controls come once for each.
Answer proportionsFile(const Study& study, const Conditions& conditions) {
    if (conditions.contrasts.empty()) return NoAnswer::noSuchThing;
    const bool several = conditions.contrasts.size() > 1;
    const char* exploratory = study.exploratory() ? "true" : "false";
    CsvWriter csv;
    csv.titles({"cell_type", "sample", "condition", "cells", "proportion", "used", "log2_odds_ratio", "t", "p",
                "adjusted_p", "exploratory"});
    if (several) csv.text("treated");
    csv.endRow();
    for (const auto& [experiment, whole, types] : conditions.contrasts) {
        for (const Contrast::CellType& type : types) {
            const Effect& effect = type.proportion;
            for (int i = 0; i < experiment.samples.size(); ++i) {
                const ConditionSample& sample = experiment.samples[i];
                csv.text(type.name).text(sample.name).text(sample.treated ? experiment.treated : experiment.control);
                csv.number(type.cells[i]).number(static_cast<double>(type.cells[i]) / sample.cells);
                csv.text(std::ranges::binary_search(whole.used, i) ? "true" : "false");
                csv.number(effect.size).number(effect.t).number(effect.p).number(effect.adjustedP).text(exploratory);
                if (several) csv.text(experiment.treated);
                csv.endRow();
            }
        }
    }
    return csv.content();
}

void sayConditions(MethodsText& text, const ConditionSettings& settings, const Conditions& conditions) {
    if (conditions.contrasts.empty()) return;
    const Experiment& experiment = conditions.contrasts.front().experiment;
    Texts treated, paired;
    for (const Contrast& contrast : conditions.contrasts) {
        treated.push_back(inQuotes(contrast.experiment.treated));
        if (contrast.experiment.paired) paired.push_back(treated.back());
    }
    std::string design = paired.empty() ? "" : ", paired by " + inQuotes(settings.sourceName());
    if (!paired.empty() && paired != treated) design += " for " + listOf(paired, paired.size());
    if (settings.covariate()) design += ", with " + inQuotes(*settings.covariate()) + " as a categorical covariate";
    const std::string voom = text.cite(
        "Law et al. 2014",
        "voom: precision weights unlock linear model analysis tools for RNA-seq read counts. Genome Biol 15:R29.");
    const std::string propeller = text.cite(
        "Phipson et al. 2022",
        "propeller: testing for differences in cell type proportions in single cell data. Bioinformatics 38:4720.");
    text.say("To compare " + std::string(treated.size() > 1 ? "each of " : "") + listOf(treated, treated.size()) +
             " with " + inQuotes(experiment.control) + ", counts were summed by cell type and " +
             inQuotes(settings.sourceName()) + design + "; where replicates sufficed, genes were tested as in voom (" +
             voom + "), with fold changes centred on the unchanged genes, and proportions as in propeller (" +
             propeller + ")");
}

void reportConditions(Report& report, const Source& source, const Conditions& conditions) {
    constexpr int namedGenes = 6;
    Html html;
    for (const Contrast& contrast : conditions.contrasts) {
        HtmlRows rows;
        for (const Contrast::CellType& type : contrast.types) {
            const auto count = [&](const auto& genes) {
                return type.whyNoTest.empty() ? std::to_string(genes.size()) : "";
            };
            const std::vector<int> up = type.changed(1), down = type.changed(-1);
            rows.push_back({type.name, count(type.genes), count(up), count(down), firstSymbols(source, up, namedGenes),
                            firstSymbols(source, down, namedGenes), type.whyNoTest});
        }
        html.table("Genes with an adjusted p below 0.05, " + contrast.title(),
                   {{"Cell type"},
                    {"Tested", true},
                    {"Up", true},
                    {"Down", true},
                    {"Clearest up"},
                    {"Clearest down"},
                    {"Remark"}},
                   rows);
    }
    report.body.section("Conditions", html);
}

}  // namespace

void addConditionTexts(Catalogue& catalogue) {
    catalogue.query("conditions/", conditionGenes);
    catalogue.file({.place = 130, .name = "conditions.csv"}, conditionsFile);
    catalogue.file({.place = 140, .name = "proportions.csv"}, proportionsFile);
    catalogue.part(400, describeConditions);
    catalogue.part(180, sayConditions);
    catalogue.part(400, reportConditions);
    catalogue.part(400, frameConditions);
    catalogue.part(400, shareConditions);
    catalogue.part(0, [](UsedColumns& used, const ConditionSettings& settings) {
        if (settings.column()) used.names.insert({*settings.column(), settings.sourceName()});
        if (settings.column() && settings.covariate()) used.names.insert(*settings.covariate());
    });
}

}  // namespace cellproof
