#include "features/clusters/clusters.hpp"
#include "features/types/types.hpp"

namespace cellproof {
namespace {

/// The atlas's names for the supported clusters, so that the map has names while the sweeps and reruns go on.
struct FirstNames : StageResult {
    model::FirstNames shown;
};

FirstNames nameFirstClusters(const Source& source, const NamingSettings& settings, const RecommendedChoice& choice,
                             const Cells& cells, const Supported& supported, const Task& task) {
    FirstNames first;
    const std::vector<NamedPartition> levels = supported.partitions();
    const NamedPartition* level = itemWith(levels, &NamedPartition::name, choice.recommended());
    if (level == nullptr) return first;
    model::Origin origin;
    const auto named = namesByAtlas(settings, source, cells, std::array{level->partition}, origin, task);
    first.shown = {level->name, listFrom(named.front(), &model::Names::Cluster::rule)};
    return first;
}

}  // namespace

void addFirstNames(Catalogue& catalogue) {
    catalogue.stage({.place = 205,
                     .name = "first_names",
                     .title = "Naming the first clusters",
                     .wanted =
                         [](const Study& study) {
                             return study.wants(stageNamed(study, "supported")) &&
                                    study.settings<NamingSettings>().panel() == "atlas" &&
                                    study.plan().at("/names/reference").is_null() &&
                                    study.plan().at("/names/own").empty();
                         },
                     .cost = [](const Workload&) { return 0.1; }},
                    nameFirstClusters);
    catalogue.part(205, [](model::Summary& summary, const FirstNames& first, const Names* final) {
        if (final == nullptr) summary.firstNames = first.shown;
    });
}

}  // namespace cellproof
