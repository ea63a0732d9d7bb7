#include "features/groups/groups.hpp"

#include <list>
#include <mutex>

#include "features/groups/strays.hpp"
#include "figure/matched_colours.hpp"
#include "study/cell_set.hpp"

namespace cellproof {
namespace {

constexpr std::size_t subtypeMarkers = 8;
constexpr std::size_t rememberedReclusterings = 32;

/// Some cells, clustered as if they were a study of their own.
struct Reclustering {
    std::vector<int> cells;  // Ascending places in `Cells`. The rest is in their order.
    Partition subtypes;      // Empty if the cells do not differ.
    int genes = 0;
    int components = 0;
    std::vector<float> map;                    // A UMAP, with x and y interleaved.
    std::vector<std::vector<Marker>> markers;  // The best of each subtype, against the other subtypes.
    std::vector<std::string> notes;
};

/// The recommended groups after a person's merges, splits and reclusterings.
struct Curated : StageResult {
    struct Outcome {
        int cells = 0;
        std::string obstacle;  // Why the edit was skipped, if it was.
        std::optional<Reclustering> reclustering;
    };

    Partition partition;
    std::vector<Outcome> outcomes;  // One for each edit of the plan.

    std::vector<NamedPartition> partitions() const override {
        return {{"curated", "Your clusters", &partition, "", NamedPartition::Role::edited}};
    }
};

/// Remembers recent results, so that a later edit, or an undo, does not repeat the work. `inputs` says what they
/// follow from, and its first item is the space's serial.
Reclustering remembered(const Json& inputs, const std::vector<int>& cells,
                        const std::function<Reclustering()>& recluster) {
    static std::mutex mutex;
    static std::list<std::pair<Json, Reclustering>> recent;  // The most recently used first.
    const std::scoped_lock lock(mutex);
    std::erase_if(recent, [&](const auto& entry) { return entry.first.at(0) != inputs.at(0); });
    const auto known = std::ranges::find_if(
        recent, [&](const auto& entry) { return entry.first == inputs && entry.second.cells == cells; });
    if (known != recent.end()) {
        recent.splice(recent.begin(), recent, known);
    } else {
        recent.emplace_front(inputs, recluster());
        if (recent.size() > rememberedReclusterings) recent.pop_back();
    }
    return recent.front().second;
}

using Recluster = std::function<Reclustering(const std::vector<int>& cells, double resolution, const Task&)>;

/// Moves the edit's cells into new groups.
Curated::Outcome applyGroupEdit(const GroupEdit& edit, const std::optional<std::vector<int>>& cells,
                                const Recluster& recluster, Partition& partition, const Task& task) {
    if (!cells) return {.obstacle = "it was made on other counts, another sample of them or another seed"};
    Curated::Outcome outcome{.cells = static_cast<int>(cells->size())};
    if (cells->empty()) return {.obstacle = "none of its cells passes the filter"};

    std::vector<int> partOf(cells->size());
    if (edit.kind() == "recluster") {
        if (outcome.cells < fewestReclusteredCells) {
            return {outcome.cells,
                    "fewer than " + withCommas(fewestReclusteredCells) + " of its cells pass the filter"};
        }
        outcome.reclustering = recluster(*cells, edit.resolution(), task);
        partOf = outcome.reclustering->subtypes.clusterOf.list();
        if (partOf.empty()) return {outcome.cells, "no gene differs between its cells"};
    }
    std::vector<int> clusterOf = partition.clusterOf.list();
    for (int i = 0; i < outcome.cells; ++i) clusterOf[(*cells)[i]] = partition.clusters() + partOf[i];
    partition = numberBySize(clusterOf);
    return outcome;
}

Curated applyGroupEdits(const Source& source, const GroupEdits& given, const GeneSettings& genes,
                        const PcaSettings& components, const HarmonySettings& batches,
                        const NeighbourSettings& neighbours, const UmapSettings& umap, const LeidenSettings& clustering,
                        const MarkerSettings& markers, const Seeds& seeds, const Loaded& loaded, const Cells& kept,
                        const Space& space, const Integration* integration, const NeighbourGraph* links,
                        const Recommendation& recommendation, const Task& task) {
    const auto clusterAfresh = [&](const std::vector<int>& cells, double resolution, const Task& part) {
        const CountMatrix counts = kept.counts.selectCells(cells);
        const Features features = selectFeatures(counts, genes.options(source), part.part(0, 0.1));
        Reclustering result{.cells = cells, .genes = features.count()};
        if (result.genes == 0) return result;
        Points points = pca(counts, features, {components.components()}, part.part(0.1, 0.3)).scores;
        result.components = points.dimensions();
        if (result.components == 0) return result;
        if (integration)
            points = integration->correct(std::move(points), selectFrom(kept.origin, cells), batches, seeds,
                                          result.notes, part.part(0.3, 0.4));
        const Graph graph = linkNeighbours(points, neighbours, seeds, part.part(0.4, 0.6)).graph;
        result.subtypes =
            leiden(graph, std::vector{clustering.options(resolution, seeds)}, part.quiet()).front().partition;
        result.map = umap.layOut(graph, points, seeds, part.part(0.6, 0.9));
        result.markers.resize(result.subtypes.clusters());
        if (result.subtypes.clusters() == 1) return result;
        const RankSums test = wilcoxon(counts, selectFrom(kept.measures.total, cells),
                                       std::vector<const Partition*>{&result.subtypes}, part.part(0.9, 1))
                                  .front();
        for (int subtype = 0; subtype < result.subtypes.clusters(); ++subtype)
            result.markers[subtype] = markers.best(test, subtype, subtypeMarkers);
        return result;
    };
    const Recluster recluster = [&](const std::vector<int>& cells, double resolution, const Task& part) {
        return remembered(
            {space.serial, resolution, toJson(neighbours), toJson(umap), toJson(clustering), markers.ranking()}, cells,
            [&] { return clusterAfresh(cells, resolution, part); });
    };

    const auto count = static_cast<double>(given.edits().size());
    Curated curated;
    curated.partition = recommendation.partition;
    for (const GroupEdit& edit : given.edits()) {
        const int done = static_cast<int>(curated.outcomes.size());
        const auto cells = decodeCells(loaded, kept, edit.cells());
        const auto late = decodeCells(loaded, kept, edit.setAside().value_or(""));
        const std::vector<int> strays = cells && late && links != nullptr
                                            ? straysOf(curated.partition, *cells, *late, edit.wholeClusters())
                                            : std::vector<int>();
        const Curated::Outcome& outcome = curated.outcomes.emplace_back(
            applyGroupEdit(edit, cells, recluster, curated.partition, task.part(done / count, (done + 1) / count)));
        if (outcome.obstacle.empty() && !strays.empty()) {
            std::vector<int> clusterOf = curated.partition.clusterOf.list();
            joinNeighbours(clusterOf, strays, links->ofAllCells());
            curated.partition = numberBySize(clusterOf);
            curated.notes.push_back("The cells or the clustering have changed since edit " + withCommas(done + 1) +
                                    ", so " + countOf(std::ssize(strays), "cell") +
                                    " that it did not hold joined the clusters of their neighbours.");
        }
        if (outcome.reclustering) {
            for (const std::string& note : outcome.reclustering->notes) {
                curated.notes.push_back("In edit " + withCommas(done + 1) + " of your clusters: " + note);
            }
        }
        if (outcome.obstacle.empty()) continue;
        curated.notes.push_back("Edit " + withCommas(done + 1) + " of your clusters is skipped, because " +
                                outcome.obstacle + ". Go back to the earlier settings, or remove it under Clusters.");
    }
    return curated;
}

std::vector<model::Edit::Subtype> describeSubtypes(const Genes& genes, const Reclustering& reclustering,
                                                   const Partition& whole) {
    const Partition& subtypes = reclustering.subtypes;
    std::vector shared(subtypes.clusters(), std::vector<int>(whole.clusters()));
    for (int i = 0; i < subtypes.cells(); ++i) ++shared[subtypes.clusterOf[i]][whole.clusterOf[reclustering.cells[i]]];
    std::vector<model::Edit::Subtype> list;
    for (int subtype = 0; subtype < subtypes.clusters(); ++subtype) {
        const auto home = static_cast<int>(std::ranges::max_element(shared[subtype]) - shared[subtype].begin());
        // Subtypes that a later edit merged are one, with the markers of the largest.
        if (const auto merged = std::ranges::find(list, home, &model::Edit::Subtype::group); merged != list.end()) {
            merged->cells += subtypes.sizes[subtype];
            continue;
        }
        list.push_back({subtypes.sizes[subtype], home});
        for (const Marker& marker : reclustering.markers[subtype])
            list.back().markers.push_back(genes.symbols[marker.gene]);
    }
    return list;
}

void describeEdits(model::Summary& summary, const Source& source, const Recommendation& recommendation,
                   const Curated& curated) {
    summary.partitions["curated"].hues = matchedColours(asFloats(curated.partition.clusterOf.list()),
                                                        asFloats(recommendation.partition.clusterOf.list()));
    summary.partitions["curated"].unassigned = curated.partition.unassignedCells();
    for (const auto& [cells, obstacle, found] : curated.outcomes) {
        model::Edit& edit = summary.edits.emplace_back(cells);
        if (found) {
            edit.genes = found->genes;
            edit.components = found->components;
            edit.subtypes = describeSubtypes(source.genes(), *found, curated.partition);
        }
        if (!obstacle.empty()) edit.skipped = obstacle;
    }
    summary.findings.push_back({"groups",
                                "Your clusters: " + withCommas(curated.partition.clusters()) + " after " +
                                    countOf(std::ssize(curated.outcomes), "edit"),
                                "They are your choice, so their stability is not tested. Reclustering divides even "
                                "cells of one type: believe a subtype only if its markers make sense."});
}

void sayEdits(MethodsText& text, const Curated& curated) {
    const auto edits = std::ranges::count(curated.outcomes, "", &Curated::Outcome::obstacle);
    if (edits == 0) return;
    text.say("We then merged, split or reclustered the clusters in " + countOf(edits, "edit") + ", which gave " +
             countOf(curated.partition.clusters(), "cluster"));
}

/// The request is EDIT/map or EDIT/cells.
Answer partOfReclustering(std::string_view request, const Curated& curated) {
    const std::size_t edit = placeIn(takeField(request));
    if (edit >= curated.outcomes.size() || !curated.outcomes[edit].reclustering) return NoAnswer::noSuchThing;
    return request == "map" ? curated.outcomes[edit].reclustering->map
                            : asFloats(curated.outcomes[edit].reclustering->cells);
}

void transferReclustering(auto fields, auto& found) {
    fields.places("cells", found.cells, fields.cells());
    fields.value("notes", found.notes);
    if (!fields.has("subtypes", found.subtypes.cells() > 0)) return;
    const auto cells = static_cast<int>(found.cells.size());
    fields.partition("subtypes", found.subtypes, Unassigned::refused, cells);
    fields.value("genes", found.genes);
    fields.value("components", found.components);
    fields.numbers("map", found.map, 2 * cells);
    fields.list("markers", found.markers, [](auto subtype, auto& markers) {
        subtype.list("top", markers,
                     [](auto own, auto& marker) { own.value("gene", marker.gene, 0, own.genes() - 1); });
    });
    fields.require("markers", std::ssize(found.markers) == found.subtypes.clusters());
}

}  // namespace

void addGroups(Catalogue& catalogue) {
    catalogue.settings<GroupEdits>(230);
    catalogue
        .stage({.place = 330,
                .name = "curate",
                .title = "Applying your edits",
                .wanted = [](const Study& study) { return !study.plan().at("/groups/edits").empty(); },
                .cost = [](const Workload& size) { return 6e-5 * size.cells + 2e-8 * size.entries; },
                .partitions = Stage::Gives::clusters},
               applyGroupEdits)
        .saved([](auto fields, auto& curated) {
            fields.partition("partition", curated.partition, Unassigned::allowed);
            fields.list("edits", curated.outcomes, [&](auto edit, auto& outcome) {
                edit.value("cells", outcome.cells, 0, edit.cells());
                edit.value("obstacle", outcome.obstacle);
                if (!edit.has("reclustering", outcome.reclustering)) return;
                transferReclustering(edit.group("reclustering"), *outcome.reclustering);
                const auto isLoose = [&](int cell) { return curated.partition.clusterOf[cell] == unassigned; };
                edit.require("reclustering", outcome.reclustering->subtypes.cells() == 0 ||
                                                 std::ranges::none_of(outcome.reclustering->cells, isLoose));
            });
            fields.require("edits", curated.outcomes.size() == fields.study.plan().at("/groups/edits").size());
        });
    catalogue.command("edit_groups", {editGroups, true});
    catalogue.query("reclustering/", partOfReclustering);
    catalogue.query("edit_notes", [](const Curated& curated) -> Answer { return answerOf(curated.notes); });
    catalogue.part(330, describeEdits);
    catalogue.part(172, sayEdits);
}

}  // namespace cellproof
