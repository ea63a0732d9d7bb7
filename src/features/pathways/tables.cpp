#include "features/pathways/pathways.hpp"
#include "model/comparison.hpp"
#include "study/frames.hpp"

namespace cellproof {
namespace {

constexpr std::size_t markerSetsListed = 50;  // In each collection, and more if they pass.
constexpr std::size_t leadingGenesListed = 15;

/// The fields are the columns.
struct PathwayRow {
    std::string comparison, cellType, collection, geneSet, direction;
    double p = 1, adjustedP = 1;
    std::string genes;
    double testedGenes = 0, correlation = 0;
    std::string foldedInto, cluster, control, treated, exploratory;
};

/// `row` has what the group's rows have in common.
void addPathwayRows(std::vector<PathwayRow>& rows, PathwayRow row, const Study& study, const Pathways& pathways,
                    const Pathways::Group& group) {
    row.exploratory = study.exploratory() ? "true" : "false";
    for (std::size_t collection = 0; collection < group.effects.size(); ++collection) {
        const SetCollection& sets = pathways.collections[collection];
        row.collection = sets.name;
        for (std::size_t rank = 0; const SetEffect& effect : group.effects[collection]) {
            if (row.comparison == "markers" && ++rank > markerSetsListed && effect.adjustedP >= errorRate) continue;
            row.geneSet = sets.names[effect.set];
            row.direction = effect.up ? "up" : "down";
            row.p = effect.p;
            row.adjustedP = effect.adjustedP;
            row.genes = firstSymbols(study.source(), effect.leading, leadingGenesListed, " ");
            row.testedGenes = effect.genes;
            row.correlation = effect.correlation;
            row.foldedInto = effect.foldedInto < 0 ? "" : sets.names[effect.foldedInto];
            rows.push_back(row);
        }
    }
}

std::vector<PathwayRow> pathwayRows(const Study& study) {
    std::vector<PathwayRow> rows;
    if (const auto* responses = study.find<ResponsePathways>()) {
        for (const Pathways::Group& group : responses->groups) {
            const Contrast& contrast = study.get<Conditions>().contrasts[group.contrast];
            const PathwayRow common{.comparison = "conditions",
                                    .cellType = contrast.types[group.place].name,
                                    .control = contrast.experiment.control,
                                    .treated = contrast.experiment.treated};
            addPathwayRows(rows, common, study, *responses, group);
        }
    }
    if (const auto* markers = study.find<MarkerPathways>()) {
        const Texts types = typesOfClusters(study.partitions(), study.find<Names>());
        for (const Pathways::Group& group : markers->groups) {
            const PathwayRow common{
                .comparison = "markers", .cellType = types[group.place], .cluster = std::to_string(group.place)};
            addPathwayRows(rows, common, study, *markers, group);
        }
    }
    return rows;
}

bool hasPathways(const Study& study) {
    const auto tested = [](const Pathways* pathways) { return pathways != nullptr && !pathways->groups.empty(); };
    return tested(study.find<MarkerPathways>()) || tested(study.find<ResponsePathways>());
}

Answer pathwayFile(const Study& study) {
    if (!hasPathways(study)) return NoAnswer::noSuchThing;
    return csvOfRows(pathwayRows(study));
}

void framePathways(Frames& frames, const Study& study) {
    const auto rows = itemsWhere(pathwayRows(study), [](const PathwayRow& row) { return row.p < errorRate; });
    if (!rows.empty()) frames.named["pathways"] = frameOfRows(rows);
}

Answer answerSets(const Source& source, const Pathways& pathways, int contrast, int place) {
    constexpr int mostOfEachDirection = 10;
    std::vector<model::Pathway> sets;
    for (const Pathways::Group& group : pathways.groups) {
        if (group.contrast != contrast || group.place != place) continue;
        for (std::size_t tested = 0; tested < group.effects.size(); ++tested) {
            const SetCollection& collection = pathways.collections[tested];
            int up = 0, down = 0;
            for (const SetEffect& effect : group.effects[tested]) {
                if (effect.p >= errorRate || effect.foldedInto >= 0) continue;
                if (++(effect.up ? up : down) > mostOfEachDirection) continue;
                sets.push_back({collection.name, collection.titles[effect.set], effect.up, effect.adjustedP,
                                listFrom(effect.leading | std::views::take(leadingGenesListed),
                                         [&](int gene) { return source.geneName(gene); })});
            }
        }
    }
    return answerOf(sets);
}

Answer answerResponse(std::string_view places, const Source& source, const Conditions& conditions,
                      const ResponsePathways& responses) {
    const auto [contrast, type] = conditions.placesIn(places);
    return answerSets(source, responses, contrast, type);
}

Answer answerMarkerSets(std::string_view cluster, const Source& source, const MarkerPathways& pathways) {
    return answerSets(source, pathways, 0, static_cast<int>(placeIn(cluster)));
}

void shareMarkerSets(PageContents& page, const Partitions& partitions, const MarkerPathways& /*ran*/) {
    for (int cluster = 0; cluster < partitions.current()->partition->clusters(); ++cluster)
        page.always.push_back("marker_pathways/" + std::to_string(cluster));
}

}  // namespace

void addPathwayTables(Catalogue& catalogue) {
    catalogue.file({.place = 55,
                    .name = "pathways.csv",
                    .offer = "The pathways of each cluster and each response",
                    .ready = hasPathways},
                   pathwayFile);
    catalogue.part(375, framePathways);
    catalogue.part(375, shareMarkerSets);
    catalogue.query("marker_pathways/", answerMarkerSets);
    catalogue.query("response_pathways/", answerResponse);
}

}  // namespace cellproof
