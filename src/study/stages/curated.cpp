#include "study/stages/curated.hpp"

#include <algorithm>

#include "base/select.hpp"
#include "base/text.hpp"
#include "study/cell_set.hpp"
#include "study/queries.hpp"
#include "study/stages/cells.hpp"
#include "study/stages/components.hpp"
#include "study/stages/recommendation.hpp"
#include "study/stages/technical_check.hpp"
#include "study/study.hpp"

namespace cellproof {
namespace {

/// Moves the edit's cells into new groups.
Curated::Outcome applyGroupEdit(const Study& study, const Json& edit, Partition& partition, const Task& task) {
    const auto cells = decodeCells(study, edit.at("cells"));
    if (!cells) return {.obstacle = "it was made on other counts, another sample of them or another seed"};
    Curated::Outcome outcome{.cells = static_cast<int>(cells->size())};
    if (cells->empty()) return {.obstacle = "none of its cells passes the filter"};

    std::vector<int> partOf(cells->size());
    if (edit.at("kind") == "recluster") {
        if (outcome.cells < fewestReclusteredCells) {
            return {outcome.cells,
                    "fewer than " + withCommas(fewestReclusteredCells) + " of its cells pass the filter"};
        }
        outcome.reclustering = recluster(study, *cells, edit.at("resolution"), task);
        partOf = outcome.reclustering->subtypes.clusterOf;
        if (partOf.empty()) return {outcome.cells, "no gene differs between its cells"};
    }
    for (int i = 0; i < outcome.cells; ++i) partition.clusterOf[(*cells)[i]] = partition.clusters() + partOf[i];
    partition = numberBySize(partition.clusterOf);
    return outcome;
}

std::shared_ptr<const StageResult> applyGroupEdits(const Study& study, const Task& task) {
    const Json& edits = study.plan().at("/groups/edits");
    const auto count = static_cast<double>(edits.size());
    auto curated = std::make_shared<Curated>();
    curated->partition = study.get<Recommendation>().partition;
    for (const Json& edit : edits) {
        const int done = static_cast<int>(curated->outcomes.size());
        const Curated::Outcome& outcome = curated->outcomes.emplace_back(
            applyGroupEdit(study, edit, curated->partition, task.part(done / count, (done + 1) / count)));
        if (outcome.reclustering) {
            for (const std::string& note : outcome.reclustering->notes) {
                curated->notes.push_back("In edit " + withCommas(done + 1) + " of your groups: " + note);
            }
        }
        if (outcome.obstacle.empty()) continue;
        curated->notes.push_back("Edit " + withCommas(done + 1) + " of your groups is skipped, because " +
                                 outcome.obstacle + ". Go back to the earlier settings, or remove it under Groups.");
    }
    return curated;
}

/// Later edits may have divided a subtype, so its `group` is the one that has most of its cells.
Json describeSubtypes(const Study& study, const Reclustering& reclustering, const Partition& whole) {
    const Partition& subtypes = reclustering.subtypes;
    std::vector shared(subtypes.clusters(), std::vector<int>(whole.clusters()));
    for (int i = 0; i < subtypes.cells(); ++i) ++shared[subtypes.clusterOf[i]][whole.clusterOf[reclustering.cells[i]]];
    Json list = Json::array();
    for (int subtype = 0; subtype < subtypes.clusters(); ++subtype) {
        Json genes = Json::array();
        for (const Marker& marker : reclustering.markers[subtype]) {
            genes.push_back(study.survey().genes.symbols[marker.gene]);
        }
        list.push_back({{"cells", subtypes.sizes[subtype]},
                        {"group", std::ranges::max_element(shared[subtype]) - shared[subtype].begin()},
                        {"markers", genes}});
    }
    return list;
}

}  // namespace

const Stage Curated::stage{
    .name = "curate",
    .title = "Applying your edits",
    .settings = {"/groups", "/neighbours", "/umap", "/leiden"},
    // The technical check covers the partitions that exist when it runs, so it goes first, and no edit repeats it.
    .needs = {&Cells::stage, &Components::stage, &Recommendation::stage, &TechnicalCheck::stage},
    .wanted = [](const Study& study) { return !study.plan().at("/groups/edits").empty(); },
    .cost = [](const Workload& size) { return 6e-5 * size.cells + 2e-8 * size.entries; },
    .run = applyGroupEdits,
};

void Curated::describe(const Study& study, Json& summary) const {
    summary["partitions"]["curated"]["unassigned"] = std::ranges::count(partition.clusterOf, unassigned);
    for (const Outcome& outcome : outcomes) {
        Json edit = {{"cells", outcome.cells}, {"skipped", outcome.obstacle.empty() ? Json() : Json(outcome.obstacle)}};
        if (const auto& reclustering = outcome.reclustering) {
            edit["genes"] = reclustering->genes;
            edit["components"] = reclustering->components;
            edit["subtypes"] = describeSubtypes(study, *reclustering, partition);
        }
        summary["edits"].push_back(edit);
    }
    addFinding(summary, "groups",
               "Your groups: " + withCommas(partition.clusters()) + " after " + countOf(std::ssize(outcomes), "edit"),
               "They are your choice, so their stability is not tested. Reclustering divides even cells of one "
               "type: believe a subtype only if its markers make sense.");
}

std::vector<NamedPartition> Curated::partitions() const {
    return {{"curated", "Your groups", &partition}};
}

Answer Curated::answer(const Study& /*study*/, std::string_view query) const {
    for (std::size_t edit = 0; edit < outcomes.size(); ++edit) {
        const auto& reclustering = outcomes[edit].reclustering;
        const auto part = after("reclustering/" + std::to_string(edit) + "/", query);
        if (reclustering && part == "map") return reclustering->map;
        if (reclustering && part == "cells") return asFloats(reclustering->cells);
    }
    return {};
}

std::string workingPartition(const Study& study) {
    return Curated::stage.wanted(study) ? "curated" : "recommended";
}

}  // namespace cellproof
