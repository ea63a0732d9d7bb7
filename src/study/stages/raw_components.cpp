#include "study/stages/raw_components.hpp"

#include "base/error.hpp"
#include "base/text.hpp"
#include "study/stages/batch_correction.hpp"
#include "study/stages/cells.hpp"
#include "study/stages/gene_choice.hpp"
#include "study/study.hpp"

namespace cellproof {
namespace {

std::shared_ptr<const StageResult> findRawComponents(const Study& study, const Task& task) {
    auto raw = std::make_shared<RawComponents>();
    raw->pca = uncorrectedPca(study, raw->notes, task);
    return raw;
}

}  // namespace

const Stage RawComponents::stage{
    .name = "pca_raw",
    .title = "Preparing the batch correction",
    .settings = {"/pca"},
    .needs = {&GeneChoice::stage},
    .wanted = correctsBatches,
    .cost = [](const Workload& size) { return 0.1 + 5e-8 * size.entries; },
    .run = findRawComponents,
};

PcaResult uncorrectedPca(const Study& study, std::vector<std::string>& notes, const Task& task) {
    const int wanted = study.plan().integer("/pca/components");
    PcaResult result = pca(study.get<Cells>().counts, study.get<GeneChoice>().features, {wanted}, task);
    const int found = result.scores.dimensions();
    if (found == 0) {
        throw InputError(study.input().name +
                         ": nothing is left to cluster, because all cells are the same after normalisation. "
                         "Check the file.");
    }
    if (found < wanted) {
        notes.push_back("Used " + countOf(found, "component") + " instead of " + withCommas(wanted) +
                        ": the data have no more.");
    }
    return result;
}

}  // namespace cellproof
