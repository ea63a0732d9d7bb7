#include "study/stages/reclustering.hpp"

#include <algorithm>
#include <list>
#include <mutex>

#include "base/select.hpp"
#include "embed/fuzzy_graph.hpp"
#include "embed/umap.hpp"
#include "study/stages/batch_correction.hpp"
#include "study/stages/cells.hpp"
#include "study/stages/components.hpp"
#include "study/stages/gene_choice.hpp"
#include "study/stages/leiden_sweep.hpp"
#include "study/stages/umap_layout.hpp"
#include "study/study.hpp"

namespace cellproof {
namespace {

constexpr std::size_t subtypeMarkers = 8;
constexpr std::size_t rememberedReclusterings = 32;

std::vector<float> subtypeMap(const Plan& plan, const Graph& graph, const Points& points, const Task& task) {
    const UmapOptions options = umapOptions(plan, graph.nodes());
    const Umap start = startUmap(graph, points, options.seed, task.quiet());
    return continueUmap(graph, start, options.epochs, options, task).positions;
}

Reclustering clusterAfresh(const Study& study, const std::vector<int>& cells, double resolution, const Task& task) {
    const Plan& plan = study.plan();
    const CountMatrix counts = study.get<Cells>().counts.selectCells(cells);
    const Features features = selectFeatures(counts, featureOptions(study), task.part(0, 0.1));
    Reclustering result{.cells = cells, .genes = features.count()};
    if (result.genes == 0) return result;
    Points points = pca(counts, features, {plan.integer("/pca/components")}, task.part(0.1, 0.3)).scores;
    result.components = points.dimensions();
    if (result.components == 0) return result;
    const std::vector<int> origin = selectFrom(study.get<Cells>().origin, cells);
    points = correctBatches(study, std::move(points), origin, result.notes, task.part(0.3, 0.4));

    const NeighbourOptions search{.k = plan.integer("/neighbours/count") - 1, .seed = plan.seed("neighbours")};
    const Graph graph = fuzzyGraph(nearestNeighbours(points, search, task.part(0.4, 0.6)), task.quiet());
    result.subtypes = leiden(graph, std::vector{leidenOptions(plan, resolution)}, task.quiet()).front().partition;
    result.map = subtypeMap(plan, graph, points, task.part(0.6, 0.9));

    result.markers.resize(result.subtypes.clusters());
    if (result.subtypes.clusters() == 1) return result;
    const std::vector<const Partition*> tested{&result.subtypes};
    const RankSums test =
        wilcoxon(counts, selectFrom(study.get<Cells>().measures.total, cells), tested, task.part(0.9, 1)).front();
    for (int subtype = 0; subtype < result.subtypes.clusters(); ++subtype) {
        for (const Marker& marker : test.markers(subtype)) {
            if (marker.z <= 0 || result.markers[subtype].size() == subtypeMarkers) break;
            result.markers[subtype].push_back(marker);
        }
    }
    return result;
}

struct RememberedReclustering {
    std::weak_ptr<const StageResult> components;  // Stands for the cells and for every setting up to the batches.
    Json settings;
    Reclustering result;
};

}  // namespace

Reclustering recluster(const Study& study, const std::vector<int>& cells, double resolution, const Task& task) {
    static std::mutex mutex;
    static std::list<RememberedReclustering> remembered;  // The most recently used first.
    const std::scoped_lock lock(mutex);

    const Plan& plan = study.plan();
    const auto components = study.watch(Components::stage).lock();
    const Json settings = Json::array({resolution, plan.at("/neighbours"), plan.at("/umap"), plan.at("/leiden")});
    std::erase_if(remembered, [&](const auto& entry) { return entry.components.lock() != components; });
    const auto known = std::ranges::find_if(
        remembered, [&](const auto& entry) { return entry.settings == settings && entry.result.cells == cells; });
    if (known != remembered.end()) {
        remembered.splice(remembered.begin(), remembered, known);
    } else {
        remembered.push_front({components, settings, clusterAfresh(study, cells, resolution, task)});
        if (remembered.size() > rememberedReclusterings) remembered.pop_back();
    }
    return remembered.front().result;
}

}  // namespace cellproof
