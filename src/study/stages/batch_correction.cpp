#include "study/stages/batch_correction.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "base/select.hpp"
#include "base/text.hpp"
#include "refine/harmony.hpp"
#include "study/study.hpp"
#include "study/wording.hpp"

namespace cellproof {

bool correctsBatches(const Study& study) {
    return !study.plan().at("/batches/column").is_null();
}

Batches batchesOf(const Study& study, std::span<const int> origin) {
    requireOpenBatch(study.plan(), study.keys().columnsAsLike(Keys::copy));
    const Annotation column = columnNamed(study.survey(), study.plan().text("/batches/column")).select(origin);
    const std::string name = inQuotes(column.name);
    const int levels = static_cast<int>(column.levels.size());
    if (levels > mostBatches) {
        throw InputError(name + " cannot be the batch: it has " + countOf(levels, "value") + ", and the limit is " +
                         withCommas(mostBatches) + ". Choose a column such as the sample, donor or plate.");
    }
    std::vector<int> groupOf = column.levelOf, sizes(levels + 1);
    std::ranges::replace(groupOf, unassigned, levels);
    for (const int group : groupOf) ++sizes[group];
    const auto nameOf = [&](int group) { return group < levels ? column.levels[group] : "(no value)"; };
    std::vector<std::string> alone;
    for (int& group : groupOf) {
        if (sizes[group] > 1) continue;
        alone.push_back(inQuotes(nameOf(group)));
        group = unassigned;
    }

    // Numbered by size, so that the batches' names cannot reach a result.
    Batches batches{numberBySize(groupOf)};
    batches.names.resize(batches.partition.clusters());
    for (int cell = 0; cell < std::ssize(groupOf); ++cell) {
        if (groupOf[cell] != unassigned) batches.names[batches.partition.clusterOf[cell]] = nameOf(groupOf[cell]);
    }
    if (batches.partition.clusters() < 2) {
        batches.notes.push_back("Nothing was corrected: " + name +
                                " does not divide these cells into two or more batches of at least 2 cells.");
        return batches;
    }
    if (sizes[levels] > 1) {
        batches.notes.push_back(countOf(sizes[levels], "cell") + " have no value in " + name +
                                ", and were corrected as one more batch.");
    }
    if (!alone.empty()) {
        batches.notes.push_back("A cell that is alone in its batch stays uncorrected: " + listOf(alone) + " in " +
                                name + ".");
    }
    return batches;
}

Points correctBatches(const Study& study, Points scores, std::span<const int> origin, std::vector<std::string>& notes,
                      const Task& task) {
    if (!correctsBatches(study)) return scores;
    const Batches batches = batchesOf(study, origin);
    notes.insert(notes.end(), batches.notes.begin(), batches.notes.end());
    std::vector<int> moved;
    for (int cell = 0; cell < scores.count(); ++cell) {
        if (batches.partition.clusterOf[cell] != unassigned) moved.push_back(cell);
    }
    const Plan& plan = study.plan();
    const Points corrected =
        harmony(scores.select(moved), {selectFrom(batches.partition.clusterOf, moved), batches.partition.sizes},
                {plan.number("/batches/diversity"), plan.integer("/batches/rounds"), plan.seed("harmony")}, task);
    for (int i = 0; i < corrected.count(); ++i) std::copy_n(corrected.row(i), scores.stride(), scores.row(moved[i]));
    return scores;
}

}  // namespace cellproof
