#include "features/conditions/conditions.hpp"

namespace cellproof {
namespace {

constexpr double conditionErrorRate = .05;

std::optional<double> ifTested(double value) {
    return std::isnan(value) ? std::nullopt : std::optional(value);
}

int changedGenes(const Conditions::CellType& type, int sign) {
    return std::ranges::count_if(type.genes, [&](const GeneEffect& gene) {
        return gene.effect.adjustedP < conditionErrorRate && sign * gene.effect.size > 0;
    });
}

std::string conditionsOutcome(const Conditions& conditions) {
    const UsableSamples& whole = conditions.wholeSamples;
    if (!whole.design.replicated()) return whole.whyNoTest;
    int tested = 0, changed = 0, shifted = 0;
    for (const Conditions::CellType& type : conditions.types) {
        tested += type.whyNoTest.empty();
        changed += changedGenes(type, 1) + changedGenes(type, -1) > 0;
        shifted += type.proportion.adjustedP < conditionErrorRate;
    }
    const std::string basis = whole.design.paired ? countOf(whole.design.controls, "pair")
                                                  : std::to_string(whole.design.treated) + " against " +
                                                        countOf(whole.design.controls, "sample");
    return "From " + basis + ", at an adjusted p below 0.05, the share of cells differs for " +
           countOf(shifted, "cell type") + ". " +
           (tested == 0 ? conditions.types.front().whyNoTest
                        : "Genes differ in " + std::to_string(changed) + " of " + countOf(tested, "tested type") + ".");
}

void describeConditions(model::Summary& summary, const Conditions& conditions) {
    if (!conditions.refusal.empty()) {
        summary.conditions = model::Conditions{conditions.refusal};
        return summary.findings.push_back({"conditions", "The conditions were not compared", conditions.refusal});
    }
    const Experiment& experiment = conditions.experiment;
    const UsableSamples& whole = conditions.wholeSamples;
    summary.conditions =
        model::Conditions{{}, experiment.control, experiment.treated, experiment.paired, whole.leftOut};
    for (int i = 0; i < std::ssize(experiment.samples); ++i) {
        const ConditionSample& sample = experiment.samples[i];
        summary.conditions->samples.push_back(
            {sample.name, sample.treated, sample.cells, std::ranges::binary_search(whole.used, i)});
    }
    for (const Conditions::CellType& type : conditions.types) {
        summary.conditions->types.push_back(
            {type.name,
             type.cells,
             type.samples.leftOut,
             type.whyNoTest,
             static_cast<int>(type.genes.size()),
             changedGenes(type, 1),
             changedGenes(type, -1),
             {ifTested(type.proportion.size), ifTested(type.proportion.p), ifTested(type.proportion.adjustedP)}});
    }
    std::string text = conditionsOutcome(conditions);
    for (const std::string& remark : experiment.remarks) text += " " + remark;
    if (!whole.leftOut.empty()) text += " " + whole.leftOut;
    summary.findings.push_back(
        {"conditions", inQuotes(experiment.treated) + " against " + inQuotes(experiment.control), text});
}

Answer conditionGenes(std::string_view type, const Source& source, const Conditions& conditions) {
    if (placeIn(type) >= conditions.types.size()) return NoAnswer::noSuchThing;
    std::vector<model::ConditionGene> rows;
    for (const auto& [gene, level, effect] : conditions.types[placeIn(type)].genes)
        rows.push_back({source.geneName(gene), level, effect.size, ifTested(effect.p), ifTested(effect.adjustedP)});
    return answerOf(rows);
}

/// A row for each strong gene of each cell type.
Answer conditionsFile(const Study& study, const Conditions& conditions) {
    if (!conditions.refusal.empty()) return NoAnswer::noSuchThing;
    const Genes& genes = study.source().genes();
    const char* exploratory = study.exploratory() ? "true" : "false";
    CsvWriter csv;
    csv.titles({"cell_type", "gene", "gene_id", "log2_cpm", "log2_fold_change", "t", "p", "adjusted_p", "control",
                "treated", "control_samples", "treated_samples", "paired", "exploratory"})
        .endRow();
    for (const Conditions::CellType& type : conditions.types) {
        const Design& design = type.samples.design;
        for (const auto& [gene, level, effect] : type.genes) {
            csv.text(type.name).text(genes.symbols[gene]).text(genes.ids[gene]).number(level);
            csv.number(effect.size).number(effect.t).number(effect.p).number(effect.adjustedP);
            csv.text(conditions.experiment.control).text(conditions.experiment.treated);
            csv.number(design.controls).number(design.treated);
            csv.text(design.paired ? "true" : "false").text(exploratory).endRow();
        }
    }
    return csv.content();
}

/// A row for each cell type in each sample.
Answer proportionsFile(const Study& study, const Conditions& conditions) {
    if (!conditions.refusal.empty()) return NoAnswer::noSuchThing;
    const Experiment& experiment = conditions.experiment;
    const char* exploratory = study.exploratory() ? "true" : "false";
    CsvWriter csv;
    csv.titles({"cell_type", "sample", "condition", "cells", "proportion", "used", "log2_odds_ratio", "t", "p",
                "adjusted_p", "exploratory"})
        .endRow();
    for (const Conditions::CellType& type : conditions.types) {
        const Effect& effect = type.proportion;
        for (int i = 0; i < experiment.samples.size(); ++i) {
            const ConditionSample& sample = experiment.samples[i];
            csv.text(type.name).text(sample.name).text(sample.treated ? experiment.treated : experiment.control);
            csv.number(type.cells[i]).number(static_cast<double>(type.cells[i]) / sample.cells);
            csv.text(std::ranges::binary_search(conditions.wholeSamples.used, i) ? "true" : "false");
            csv.number(effect.size).number(effect.t).number(effect.p).number(effect.adjustedP);
            csv.text(exploratory).endRow();
        }
    }
    return csv.content();
}

void sayConditions(MethodsText& text, const ConditionSettings& settings, const Conditions& conditions) {
    if (!conditions.refusal.empty()) return;
    const Experiment& experiment = conditions.experiment;
    const std::string voom = text.cite(
        "Law et al. 2014",
        "voom: precision weights unlock linear model analysis tools for RNA-seq read counts. Genome Biol 15:R29.");
    const std::string propeller = text.cite(
        "Phipson et al. 2022",
        "propeller: testing for differences in cell type proportions in single cell data. Bioinformatics 38:4720.");
    text.say("To compare " + inQuotes(experiment.treated) + " with " + inQuotes(experiment.control) +
             ", counts were summed by cell type and " + inQuotes(settings.sourceName()) +
             (experiment.paired ? ", paired by " + inQuotes(settings.sourceName()) : "") +
             "; where replicates sufficed, genes were tested as in voom (" + voom +
             "), with fold changes centred on the unchanged genes, and proportions as in propeller (" + propeller +
             ")");
}

void reportConditions(Report& report, const Conditions& /*ran*/) {
    const model::Conditions& conditions = *report.summary.conditions;
    HtmlRows rows;
    for (const model::Conditions::Type& type : conditions.types) {
        const auto count = [&](int genes) { return type.whyNoTest.empty() ? std::to_string(genes) : ""; };
        rows.push_back({type.name, count(type.genes), count(type.up), count(type.down), type.whyNoTest});
    }
    Html html;
    html.table("Genes with an adjusted p below 0.05, " + inQuotes(conditions.treated) + " against " +
                   inQuotes(conditions.control),
               {{"Cell type"}, {"Tested", true}, {"Up", true}, {"Down", true}, {"Remark"}}, rows);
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
    catalogue.part(0, [](UsedColumns& used, const ConditionSettings& settings) {
        if (settings.column()) used.names.insert({*settings.column(), settings.sourceName()});
    });
}

}  // namespace cellproof
