#include "study/stages/gene_choice.hpp"

#include "base/error.hpp"
#include "base/text.hpp"
#include "study/stages/cells.hpp"
#include "study/study.hpp"

namespace cellproof {
namespace {

std::shared_ptr<const StageResult> chooseGenes(const Study& study, const Task& task) {
    const Plan& plan = study.plan();
    const FeatureOptions options{.recipe = plan.text("/genes/recipe") == "zheng" ? Recipe::zheng : Recipe::standard,
                                 .genes = plan.integer("/genes/count"),
                                 .minCells = plan.integer("/genes/min_cells"),
                                 .normalise = study.survey().values == ValueKind::counts};
    auto choice = std::make_shared<GeneChoice>();
    choice->features = selectFeatures(study.get<Cells>().counts, options, task);
    const int found = choice->features.count();
    if (found == 0) {
        throw InputError(study.input().name + ": nothing is left to cluster, because no gene is detected in at least " +
                         countOf(options.minCells, "cell") + " and differs between them. Check the file.");
    }
    if (found < options.genes) {
        choice->notes.push_back("Used " + countOf(found, "gene") + " instead of " + withCommas(options.genes) +
                                ": no others qualify as variable.");
    }
    return choice;
}

}  // namespace

const Stage GeneChoice::stage{
    .name = "genes",
    .title = "Choosing variable genes",
    .settings = {"/genes"},
    .needs = {&Cells::stage},
    .cost = [](const Workload& size) { return 1.5e-8 * size.entries; },
    .run = chooseGenes,
};

void GeneChoice::describe(const Study& /*study*/, Json& summary) const {
    summary["selected_genes"] = features.count();
}

Answer GeneChoice::answer(const Study& study, std::string_view query) const {
    if (query != "file/genes.txt") return {};
    std::string lines;
    for (const int gene : features.genes) lines += study.survey().genes.symbols[gene] + "\n";
    return lines;
}

}  // namespace cellproof
