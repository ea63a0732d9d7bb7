#include "study/stages/batch_mixing.hpp"

#include "base/text.hpp"
#include "study/stages/batch_correction.hpp"
#include "study/stages/cells.hpp"
#include "study/stages/components.hpp"
#include "study/stages/raw_components.hpp"
#include "study/stages/umap_layout.hpp"
#include "study/study.hpp"
#include "study/wording.hpp"

namespace cellproof {
namespace {

std::shared_ptr<const StageResult> measureMixing(const Study& study, const Task& task) {
    const Batches batches = batchesOf(study, study.get<Cells>().origin);
    auto mixing = std::make_shared<BatchMixing>();
    mixing->remarks = batches.notes;
    if (batches.partition.clusters() < 2) return mixing;
    mixing->names = batches.names;
    mixing->sizes = batches.partition.sizes;
    const Seed seed = study.plan().seed("mixing");
    mixing->before = batchMixing(study.get<RawComponents>().pca.scores, batches.partition, seed, task.part(0, 0.5));
    mixing->after = batchMixing(study.get<Components>().pca.scores, batches.partition, seed, task.part(0.5, 1));
    return mixing;
}

/// Runs the map's own stages on a copy of the study that has no batch.
Answer uncorrectedUmap(const Study& study, const Task& task) {
    Study plain = study;
    plain.setPlan(study.plan().with("/batches/column", nullptr).with("/until", nullptr));
    auto components = std::make_shared<Components>();
    components->pca = study.get<RawComponents>().pca;
    plain.store(Components::stage, std::move(components), 0);
    while (!plain.done(UmapLayout::stage)) {
        const Stage& next = *plain.missing(&UmapLayout::stage).front();
        plain.store(next, next.run(plain, task), 0);
    }
    return plain.get<UmapLayout>().umap.positions;
}

}  // namespace

const Stage BatchMixing::stage{
    .name = "mixing",
    .title = "Measuring how batches mix",
    .settings = {"/neighbours", "/umap"},  // For the uncorrected map.
    .needs = {&RawComponents::stage, &Components::stage},
    .wanted = correctsBatches,
    .cost = [](const Workload& size) { return 8e-5 * std::min(size.cells, 8000.0); },
    .run = measureMixing,
};

void BatchMixing::describe(const Study& study, Json& summary) const {
    summary["batches"]["notes"] = remarks;
    if (names.empty()) return;
    summary["batches"]["mixing"] = {{"before", before.score}, {"after", after.score}};
    for (int batch = 0; batch < std::ssize(names); ++batch) {
        summary["batches"]["levels"].push_back({{"name", names[batch]},
                                                {"cells", sizes[batch]},
                                                {"before", before.ofBatch[batch]},
                                                {"after", after.ofBatch[batch]}});
    }
    addFinding(summary, "batches", "Mixing went from " + decimal(before.score, 2) + " to " + decimal(after.score, 2),
               "Harmony corrected for " + inQuotes(study.plan().text("/batches/column")) +
                   ". At 0 batches keep apart, and at 1 they mix as if at random. Batches with different cell types "
                   "should stay below 1.");
    if (constexpr double poorMixing = 0.2; after.score < poorMixing) {
        addFinding(summary, "batch_warnings", "The batches still keep apart",
                   "Either they hold different cell types, or they differ more than their types do, which Harmony "
                   "cannot bridge. Compare their markers, or study each batch alone.");
    }
}

Answer BatchMixing::answer(const Study& /*study*/, std::string_view query) const {
    if (query == "map/uncorrected") return Deferred{uncorrectedUmap};
    return {};
}

}  // namespace cellproof
