#include "study/stages/condition_files.hpp"

#include <algorithm>

#include "base/csv.hpp"
#include "study/study.hpp"

namespace cellproof {

std::string conditionsFile(const Study& study, const Conditions& conditions) {
    const Genes& genes = study.survey().genes;
    const char* exploratory = study.exploratory() ? "true" : "false";
    CsvWriter csv;
    for (const char* title : {"cell_type", "gene", "gene_id", "log2_cpm", "log2_fold_change", "t", "p", "adjusted_p",
                              "control", "treated", "control_samples", "treated_samples", "paired", "exploratory"}) {
        csv.text(title);
    }
    csv.endRow();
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

std::string proportionsFile(const Study& study, const Conditions& conditions) {
    const Experiment& experiment = conditions.experiment;
    const char* exploratory = study.exploratory() ? "true" : "false";
    CsvWriter csv;
    for (const char* title : {"cell_type", "sample", "condition", "cells", "proportion", "used", "log2_odds_ratio", "t",
                              "p", "adjusted_p", "exploratory"}) {
        csv.text(title);
    }
    csv.endRow();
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

}  // namespace cellproof
