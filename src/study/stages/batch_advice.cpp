#include "study/stages/batch_advice.hpp"

#include <algorithm>
#include <cmath>

#include "base/select.hpp"
#include "base/text.hpp"
#include "io/column_roles.hpp"
#include "score/contingency.hpp"
#include "study/stages/batch_correction.hpp"
#include "study/stages/cells.hpp"
#include "study/stages/tsne_layout.hpp"
#include "study/study.hpp"
#include "study/wording.hpp"

namespace cellproof {
namespace {

constexpr double apartToOffer = 0.5;
constexpr double coincidingFrom = 0.8;

bool isAdvisable(const Study& study, const Annotation& column) {
    return column.levels.size() >= 2 && column.levels.size() <= mostBatches &&
           std::ranges::count(study.keys().sealedColumns, column.name) == 0;
}

bool namesCondition(const Study& study, const Annotation& column) {
    return study.plan().at("/conditions/column") == column.name || isTitleOf(ColumnRole::condition, column.name);
}

Annotation forKeptCells(const Study& study, const Annotation& column) {
    return {column.name, column.levels, selectFrom(column.levelOf, study.get<Cells>().origin)};
}

struct ApartBatch {
    const Annotation* column = nullptr;
    int level = 0;
    double share = 0;  // Of its cells, that would have to change cluster for it to be spread like the rest.
};

ApartBatch mostApartBatch(const Study& study, const Annotation& column, const Partition& clusters) {
    const Contingency table = tabulate(forKeptCells(study, column), clusters);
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

const Annotation* offerCorrection(const Study& study, Json& summary) {
    const Partition* clusters = study.partition("recommended");
    if (clusters == nullptr) return nullptr;
    ApartBatch most;
    for (const Annotation* column : columnsOf(study.survey())) {
        if (!isAdvisable(study, *column) || !looksLikeBatch(*column, study.survey()) || namesCondition(study, *column))
            continue;
        if (const ApartBatch batch = mostApartBatch(study, *column, *clusters); batch.share > most.share) most = batch;
    }
    if (most.share < apartToOffer) return nullptr;
    summary["batches"]["offer"] = most.column->name;
    addFinding(summary, "batches", "The clusters follow " + inQuotes(most.column->name),
               percent(most.share) + " of the cells of " + inQuotes(most.column->levels[most.level]) +
                   " would have to change cluster to be spread like the rest. If you expect the same cell types "
                   "throughout, correct for this batch. If the types really differ, do not.");
    return most.column;
}

/// Goodman and Kruskal's λ: the share of wrong guesses at a cell's condition that knowing its batch prevents.
double conditionFromBatch(const Annotation& batch, const Annotation& condition) {
    const Contingency table = tabulate(batch, numberBySize(condition.levelOf));
    int right = 0;
    for (int level = 0; level < table.labels(); ++level) right += std::ranges::max(table.row(level));
    const int rightWithout = std::ranges::max(table.clusterSizes()), wrongWithout = table.cells() - rightWithout;
    return wrongWithout > 0 ? static_cast<double>(right - rightWithout) / wrongWithout : 0;
}

void warnOfCondition(const Study& study, const Annotation& batch, Json& summary) {
    for (const Annotation* column : columnsOf(study.survey())) {
        if (!isAdvisable(study, *column) || !namesCondition(study, *column)) continue;
        if (conditionFromBatch(forKeptCells(study, batch), forKeptCells(study, *column)) < coincidingFrom) continue;
        summary["batches"]["confounded_with"] = column->name;
        return addFinding(summary, "batch_warnings", "Batch coincides with " + inQuotes(column->name),
                          "Each value of " + inQuotes(batch.name) +
                              " holds mostly one condition, so correcting also hides the condition's effect on the "
                              "map and the clusters. The counts stay unchanged.");
    }
}

}  // namespace

void addBatchAdvice(const Study& study, Json& summary) {
    if (!correctsBatches(study)) {
        if (const Annotation* offered = offerCorrection(study, summary)) warnOfCondition(study, *offered, summary);
        return;
    }
    warnOfCondition(study, columnNamed(study.survey(), study.plan().text("/batches/column")), summary);
    if (TsneLayout::stage.wanted(study) && study.plan().text("/tsne/distance") == "correlation") {
        addFinding(summary, "batch_warnings", "The t-SNE is not corrected",
                   "It compares cells by the correlation of their genes, and the correction moves only the "
                   "components. Change the t-SNE's distance to use them.");
    }
}

}  // namespace cellproof
