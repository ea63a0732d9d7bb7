#include "study/stages/gene_choice.hpp"

#include "base/error.hpp"
#include "base/text.hpp"
#include "study/stages/cells.hpp"
#include "study/stages/gene_lists.hpp"
#include "study/stages/icim_genes.hpp"
#include "study/stages/learning_cells.hpp"
#include "study/study.hpp"

namespace cellproof {
namespace {

using Notes = std::vector<std::string>;

Features variableFeatures(const Study& study, Notes& notes, const Task& task) {
    const FeatureOptions options = featureOptions(study);
    const CountMatrix& counts = study.get<Cells>().counts;
    const std::vector<int> learning = learningCells(study, notes, task.quiet());
    const bool all = std::ssize(learning) == counts.cells();
    Features features = selectFeatures(counts.selectCells(learning), options, task.part(0, all ? 1 : 0.5));
    const int found = features.count();
    if (found == 0) {
        throw InputError(study.input().name + ": nothing is left to cluster, because no gene is detected in at least " +
                         countOf(options.minCells, "cell") + " and differs between them. Check the file.");
    }
    if (found < options.genes) {
        notes.push_back("Used " + countOf(found, "gene") + " instead of " + withCommas(options.genes) +
                        ": no others qualify as variable.");
    }
    return all ? features : featuresOf(counts, features.genes, options, task.part(0.5, 1));
}

std::vector<int> listedGenes(const Study& study, Notes& notes) {
    const GeneList list = readGeneList(study.plan().text("/genes/list"), GeneIndex(study.survey().genes));
    list.reportUnknown("your list", notes);
    if (list.genes.size() < 2) {
        throw InputError("“Your genes” (/genes/list) must name at least 2 genes of " + study.input().name +
                         ", whose genes have names such as " + study.survey().genes.symbols.front() + "." +
                         (notes.empty() ? "" : " " + notes.back()));
    }
    return list.genes;
}

std::shared_ptr<const StageResult> chooseGenes(const Study& study, const Task& task) {
    const std::string source = study.plan().text("/genes/source");
    auto choice = std::make_shared<GeneChoice>();
    if (source == "variable") {
        choice->features = variableFeatures(study, choice->notes, task);
    } else {
        std::vector<int> genes =
            source == "icim" ? study.get<IcimGenes>().genesOrRefusal(study) : listedGenes(study, choice->notes);
        choice->features = featuresOf(study.get<Cells>().counts, std::move(genes), featureOptions(study), task);
    }
    return choice;
}

}  // namespace

FeatureOptions featureOptions(const Study& study) {
    const Plan& plan = study.plan();
    const std::string recipe = plan.text("/genes/recipe");
    return {.recipe = recipe == "zheng"      ? Recipe::zheng
                      : recipe == "cpm"      ? Recipe::cpm
                      : recipe == "variance" ? Recipe::variance
                                             : Recipe::standard,
            .genes = plan.integer("/genes/count"),
            .minCells = plan.integer("/genes/min_cells"),
            .normalise = study.survey().values == ValueKind::counts};
}

const Stage GeneChoice::stage{
    .name = "genes",
    .title = "Choosing genes",
    .settings = {"/genes"},
    .needs = {&Cells::stage, &IcimGenes::stage, &learningFromKey},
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
