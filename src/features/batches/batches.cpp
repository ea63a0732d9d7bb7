#include "features/maps/maps.hpp"
#include "refine/mixing.hpp"
#include "score/contingency.hpp"
#include "study/design.hpp"

namespace cellproof {
namespace {

constexpr double apartToOffer = 0.5;
constexpr double coincidingFrom = 0.8;

/// How well batches mix, before and after correction. It has no names if there are fewer than two.
struct BatchMixing : StageResult {
    Texts names;
    std::vector<int> sizes;
    Texts remarks;  // The space has these among its notes.
    Mixing before, after;
};

/// The map's settings are here for the uncorrected map, which is kept with this result.
BatchMixing measureMixing(const Integration& integration, const NeighbourSettings&, const UmapSettings&,
                          const Seeds& seeds, const Cells& cells, const RawComponents& raw, const Space& space,
                          const Task& task) {
    const Batches batches = integration.batchesOf(cells.origin);
    BatchMixing mixing;
    mixing.remarks = batches.notes;
    if (batches.partition.clusters() < 2) return mixing;
    mixing.names = batches.names;
    mixing.sizes = batches.partition.sizes;
    mixing.before = batchMixing(raw.uncorrected.points, batches.partition, seeds.of("mixing"), task.part(0, 0.5));
    mixing.after = batchMixing(space.points, batches.partition, seeds.of("mixing"), task.part(0.5, 1));
    return mixing;
}

Answer uncorrectedUmap(const NeighbourSettings& neighbours, const UmapSettings& umap, const Seeds& seeds,
                       const RawComponents& raw, const Task& task) {
    return umap.layOut(linkNeighbours(raw.uncorrected.points, neighbours, seeds, task).graph, raw.uncorrected.points,
                       seeds, task);
}

void describeMixing(model::Summary& summary, const Study& study, const Integration& integration,
                    const BatchMixing& mixing) {
    model::Batches& batches = summary.batches ? *summary.batches : summary.batches.emplace();
    const Mixing &before = mixing.before, &after = mixing.after;
    batches.notes = mixing.remarks;
    if (mixing.names.empty()) return;
    batches.mixing = model::Batches::Mixing{before.score, after.score};
    // A shared page can have the samples under numbers, in place of the names that this result has.
    const Texts* known = study.seal().levelsOf(integration.sources.front());
    for (std::size_t batch = 0; batch < mixing.names.size(); ++batch) {
        const std::string& name = mixing.names[batch];
        const bool named =
            integration.reason.empty() ||
            (known && std::ranges::any_of(*known, [&](const std::string& level) { return name.starts_with(level); }));
        batches.levels.push_back({named ? name : "batch " + std::to_string(batch + 1), mixing.sizes[batch],
                                  before.ofBatch[batch], after.ofBatch[batch]});
    }
    summary.findings.push_back(
        {"batches", "Mixing went from " + decimal(before.score, 2) + " to " + decimal(after.score, 2),
         "Harmony corrected for " + integration.inWords() +
             ". At 0 batches keep apart, and at 1 they mix as if at random. Batches with different cell types "
             "should stay below 1."});
    if (constexpr double poorMixing = 0.2; after.score < poorMixing) {
        summary.findings.push_back(
            {"batch_warnings", "The batches still keep apart",
             "Either they hold different cell types, or they differ more than their types do, which Harmony "
             "cannot bridge. Compare their markers, or study each batch alone."});
    }
}

struct ApartBatch {
    const Annotation* column = nullptr;
    int level = 0;
    double share = 0;  // Of its cells, that would have to change cluster for it to be spread like the rest.
};

ApartBatch mostApartBatch(const Annotation& column, const Cells& kept, const Partition& clusters) {
    const Contingency table = tabulate(column.selectWithAllLevels(kept.origin), clusters);
    const std::vector<int> sizes = table.labelSizes(), clusterSizes = table.clusterSizes();
    const int cells = table.cells();
    ApartBatch most;
    for (int level = 0; level < table.labels(); ++level) {
        const double inside = sizes[level], outside = cells - inside;
        // Fewer cells would differ this much by chance.
        if (std::min(inside, outside) < std::max(20, 3 * table.clusters())) continue;
        double share = 0;
        for (int cluster = 0; cluster < table.clusters(); ++cluster) {
            const int count = table.at(level, cluster);
            share += std::abs(count / inside - (clusterSizes[cluster] - count) / outside) / 2;
        }
        if (share > most.share) most = {&column, level, share};
    }
    return most;
}

/// Goodman and Kruskal's λ: the share of wrong guesses at a cell's condition that knowing its batch prevents.
double conditionFromBatch(const Annotation& batch, const Annotation& condition) {
    const Contingency table = tabulate(batch, numberBySize(condition.levelOf));
    int right = 0;
    for (int level = 0; level < table.labels(); ++level) right += std::ranges::max(table.row(level));
    const int rightWithout = std::ranges::max(table.clusterSizes()), wrongWithout = table.cells() - rightWithout;
    return wrongWithout > 0 ? static_cast<double>(right - rightWithout) / wrongWithout : 0;
}

/// What a user should know before or after correcting. Columns can be added or sealed at any time, so this is worked
/// out afresh.
void adviseOnBatches(model::Summary& summary, const Study& study, const BatchSettings& settings, const Cells& cells,
                     const Partitions& partitions, const Space& /*ready*/) {
    const auto wasJudged = [&](const Annotation& column) {
        return summary.integration &&
               (summary.integration->corrects || column.levelOf == study.get<Integration>().column.levelOf);
    };
    std::vector<const Annotation*> conditions;
    ApartBatch most;
    for (const Annotation* column : study.seal().shownColumns()) {
        if (column->levels.size() < 2 || column->levels.size() > mostBatches ||
            study.seal().likeness(column->name) >= Seal::nearCopy)
            continue;
        if (columnInRole(study.plan(), ColumnRole::condition) == column->name ||
            isTitleOf(ColumnRole::condition, column->name)) {
            conditions.push_back(column);
        } else if (!settings.column() && !wasJudged(*column) && partitions.current() &&
                   study.seal().looksLikeBatch(*column)) {
            const ApartBatch batch = mostApartBatch(*column, cells, *partitions.current()->partition);
            if (batch.share > most.share) most = batch;
        }
    }
    const Annotation* batch = most.share >= apartToOffer ? most.column : settings.column.column;
    if (most.share >= apartToOffer) {
        summary.batches.emplace().offer = batch->name;
        summary.findings.push_back(
            {"batches", "The clusters follow " + inQuotes(most.column->name),
             percent(most.share) + " of the cells of " + inQuotes(most.column->levels[most.level]) +
                 " would have to change cluster to be spread like the rest. If you expect the same cell types "
                 "throughout, correct for this batch. If the types really differ, do not."});
    }
    for (const Annotation* column : batch ? conditions : std::vector<const Annotation*>()) {
        if (conditionFromBatch(batch->selectWithAllLevels(cells.origin), column->selectWithAllLevels(cells.origin)) <
            coincidingFrom)
            continue;
        (summary.batches ? *summary.batches : summary.batches.emplace()).confoundedWith = column->name;
        return summary.findings.push_back(
            {"batch_warnings", "Batch coincides with " + inQuotes(column->name),
             "Each value of " + inQuotes(batch->name) +
                 " holds mostly one condition, so correcting also hides the condition's effect on the "
                 "map and the clusters. The counts stay unchanged."});
    }
}

}  // namespace

void addBatches(Catalogue& catalogue) {
    catalogue
        .stage({.place = 340,
                .name = "mixing",
                .title = "Measuring how batches mix",
                .wanted = correctsBatches,
                .cost = [](const Workload& size) { return 8e-5 * std::min(size.cells, 8000.0); }},
               measureMixing)
        .saved([](auto fields, auto& mixing) {
            fields.value("remarks", mixing.remarks);
            fields.value("names", mixing.names);
            fields.places("sizes", mixing.sizes, fields.cells() + 1);
            fields.require("sizes", mixing.sizes.size() == mixing.names.size());
            fields.value("score_before", mixing.before.score);
            fields.value("score_after", mixing.after.score);
            fields.numbers("before", mixing.before.ofBatch, static_cast<int>(mixing.names.size()));
            fields.numbers("after", mixing.after.ofBatch, static_cast<int>(mixing.names.size()));
        });
    catalogue.query("map/uncorrected", [](const BatchMixing& mixing) { return deferred(mixing, uncorrectedUmap); });
    catalogue.part(191, adviseOnBatches);
    catalogue.part(340, describeMixing);
}

}  // namespace cellproof
