#include "features/types/types.hpp"
#include "markers/atlas_naming.hpp"
#include "study/knowledge.hpp"

namespace cellproof {
namespace {

const char* speciesName(Species species) {
    return species == Species::mouse ? "mouse" : "human";
}

std::string reasonOf(const AtlasName& name, const Atlas& atlas) {
    if (name.steps.empty()) return "These cells are like no cell of the atlas, or too few of their genes are listed.";
    const auto scored = [&](int type, float score) {
        return inQuotes(atlas.types[type].name) + " (score " + decimal(score, 2) + ")";
    };
    const AtlasStep& last = name.steps.back();
    const bool endsInALeaf = last.outcome == AtlasStep::Outcome::won;
    std::string text;
    if (name.type != Atlas::root) {
        const AtlasStep& won = name.steps[name.steps.size() - (endsInALeaf ? 1 : 2)];
        text = "The type is " + scored(won.leader, won.score) +
               (won.runnerUp ? ", ahead of " + scored(*won.runnerUp, won.runnerUpScore) : "") +
               ". Confidence: " + decimal(name.confidence(), 2) + " of 1.";
    }
    if (endsInALeaf) return text;
    const std::string best =
        std::string(text.empty() ? "The best type, " : " The best subtype, ") + scored(last.leader, last.score);
    if (last.outcome == AtlasStep::Outcome::tooClose)
        return text + best + ", is too close to " + scored(*last.runnerUp, last.runnerUpScore) + " to choose.";
    return text + best +
           (last.outcome == AtlasStep::Outcome::tooWeak ? ", has too little evidence."
                                                        : ", has no marker to confirm it.");
}

/// The types whose markers say most: the name with the two above it, its runner-up, and any that failed below it.
std::vector<int> typesInEvidence(const AtlasName& name, const Atlas& atlas, std::optional<int> runnerUp) {
    std::vector<int> types;
    for (int type = name.type; type != Atlas::root && types.size() < 3; type = atlas.types[type].parent) {
        types.push_back(type);
        if (!atlas.types[type].inherits) break;
    }
    if (!name.steps.empty() && name.steps.back().leader != name.type) types.push_back(name.steps.back().leader);
    if (runnerUp && std::ranges::count(types, *runnerUp) == 0) types.push_back(*runnerUp);
    return types;
}

model::Names::Cluster explainAtlasName(const AtlasNaming& naming, int place, const AtlasView& view,
                                       const Source& source) {
    constexpr int mostGenesOfType = 6;
    const Atlas& atlas = view.atlas();
    const AtlasName name = naming.name(place);
    model::Names::Cluster cluster{name.type == Atlas::root ? unresolvedName : atlas.types[name.type].name, "",
                                  reasonOf(name, atlas)};
    cluster.confidence = name.confidence();
    std::optional<int> runnerUp;
    for (const AtlasStep& step : name.steps) {
        if (step.outcome == AtlasStep::Outcome::won && step.runnerUp) runnerUp = step.runnerUp;
        if (step.outcome != AtlasStep::Outcome::won && name.type == Atlas::root) runnerUp = step.leader;
    }
    if (runnerUp) cluster.runnerUp = atlas.types[*runnerUp].name;

    const ClusterProfile& profile = naming.clusters()[place];
    for (const int type : typesInEvidence(name, atlas, runnerUp)) {
        int shown = 0;
        for (const Atlas::Marker& marker : atlas.types[type].markers[int(view.species())]) {
            const int gene = view.dataGene(marker.gene);
            if (gene < 0) continue;
            const float presence = naming.presence(place, marker);
            const bool present = presence >= AtlasNaming::neededShare;
            if (marker.weight > 0 ? ++shown > mostGenesOfType : !present) continue;
            cluster.evidence.push_back({atlas.types[type].name, source.geneName(gene), presence,
                                        expressionOf(profile.share[marker.gene]), profile.detected[marker.gene],
                                        std::optional(present && marker.weight > 0)});
        }
    }
    return cluster;
}

/// Cells that are found anywhere name no tissue, unless all of them are blood cells.
Texts tissuesToShow(const AtlasNaming& naming, const Atlas& atlas) {
    Texts tissues = naming.tissues();
    std::set<std::string> mainTypes;
    for (int cluster = 0; cluster < std::ssize(naming.clusters()); ++cluster) {
        if (const int type = naming.name(cluster).type; type != Atlas::root)
            mainTypes.insert(atlas.types[atlas.lineage(type).front()].name);
    }
    if (tissues.empty() && mainTypes == std::set<std::string>{"Blood cells"}) tissues.emplace_back("blood");
    return tissues;
}

}  // namespace

std::vector<std::vector<model::Names::Cluster>> namesByAtlas(const NamingSettings& settings, const Source& source,
                                                             const Cells& cells,
                                                             std::span<const Partition* const> partitions,
                                                             model::Origin& origin, const Task& task) {
    std::optional<Species> given;
    if (settings.species() != "auto") given = settings.species() == "mouse" ? Species::mouse : Species::human;
    const std::optional<AtlasView> view = atlasViewOf(source, given);
    std::optional<Texts> tissues;
    if (settings.tissue() != "auto") tissues = origin.tissues = {settings.tissue()};

    std::vector<std::vector<model::Names::Cluster>> named;
    for (const Partition* partition : partitions) {
        auto& clusters =
            named.emplace_back(partition->clusters(),
                               model::Names::Cluster{unresolvedName, "", "The genes are not those of human or mouse."});
        if (!view) continue;
        const AtlasNaming naming(*view, view->profilesOf(cells.counts, cells.measures.total, *partition, task.quiet()),
                                 tissues);
        if (!tissues) origin.tissues = tissuesToShow(naming, view->atlas());
        origin.species = speciesName(view->species());
        tissues = naming.tissues();
        for (int cluster = 0; cluster < partition->clusters(); ++cluster)
            clusters[cluster] = explainAtlasName(naming, cluster, *view, source);
    }
    return named;
}

}  // namespace cellproof
