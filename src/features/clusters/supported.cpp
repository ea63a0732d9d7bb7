#include "features/clusters/clusters.hpp"

namespace cellproof {
namespace {

constexpr int mediumLevel = 1;

Supported findSupportedGroups(const SupportSettings& settings, const Seeds& seeds, const Source& source,
                              const Cells& cells, const GeneChoice& genes, const Space& space, const Placed* placed,
                              const Task& task) {
    const PieceMerger merger(settings, source, cells, genes, space, placementOf(placed), task.quiet());
    Supported supported;
    supported.space =
        std::make_shared<GroupingSpace>(groupingSpace(merger.points(), seeds.of("grouping space"), task.part(0, 0.75)));
    const Partition pieces =
        overCluster(merger.points(), *supported.space, std::array{seeds.of("pieces")}, task.part(0.75, 0.9)).front();
    supported.found = merger.merge(pieces, *supported.space, task.part(0.9, 1));
    return supported;
}

model::Finding supportFinding(const SupportedGroups& found) {
    const auto groupsAt = [&](int level) { return found.levels[level].partition.clusters(); };
    const std::string cut = "The cells were cut into " + countOf(found.pieces, "piece");
    if (groupsAt(0) == 1) {
        return {"supported", "No split is supported: the cells form one cluster",
                cut +
                    ", but no two neighbouring pieces differ clearly enough, once depth and chance are allowed for. "
                    "The sweeps still show clusters, because they divide whatever they are given. A gradient, or a "
                    "type with only a few cells, could go unseen."};
    }
    if (groupsAt(mediumLevel) == 1) {
        return {"supported", "No split is supported firmly: the cells form one cluster",
                cut + ", and no split between them is strong enough. A looser standard leaves " +
                    countOf(groupsAt(0), "cluster") + ", which may be states of one type or stretches of a gradient."};
    }
    return {"supported", "The counts support " + countOf(groupsAt(mediumLevel), "cluster"),
            cut +
                ". Neighbouring pieces were merged unless they are well apart and their genes differ by more than "
                "depth and chance explain. A stricter standard leaves " +
                countOf(groupsAt(2), "cluster") + ", and a looser one " + withCommas(groupsAt(0)) + "."};
}

void describeSupported(model::Summary& summary, const Source& source, const SupportSettings& settings,
                       const Supported& supported) {
    summary.supported = model::Supported{supported.found.pieces, leastSupport};
    const Texts& symbols = source.genes().symbols;
    for (int level = std::ssize(Supported::levelNames) - 1; level >= 0; --level) {
        const SupportedLevel& found = supported.found.levels[level];
        auto& described =
            summary.supported->levels.emplace_back(Supported::levelNames[level], supported.partitions()[level].name,
                                                   found.partition.clusters(), settings.strengths()[level]);
        for (const Split& split : found.splits)
            described.splits.push_back({split.groups,
                                        split.strength,
                                        split.support,
                                        {selectFrom(symbols, split.genes[0]), selectFrom(symbols, split.genes[1])}});
    }
    summary.findings.push_back(supportFinding(supported.found));
}

void saySupported(MethodsText& text, const SupportSettings& settings, const Supported& supported) {
    text.say("To choose the number of clusters without labels, cells were cut into " +
             countOf(supported.found.pieces, "piece") +
             " by Leiden on the locally whitened, unit-length components, and pieces were merged until every split met "
             "Cellproof's rules for strength (setting " +
             settingText(settings.strength()) + ") and for support from the genes' counts" +
             (settings.keepTypesApart() ? ", or parted two types of its atlas" : ""));
}

constexpr auto transferSupported = [](auto fields, auto& supported) {
    fields.value("pieces", supported.found.pieces, 1, fields.cells());
    fields.list("levels", supported.found.levels, [](auto own, auto& level) {
        own.partition("partition", level.partition);
        own.list("splits", level.splits, [&](auto pair, auto& split) {
            pair.value("first", split.groups[0], 0, level.partition.clusters() - 1);
            pair.value("second", split.groups[1], 0, level.partition.clusters() - 1);
            pair.value("strength", split.strength);
            pair.value("support", split.support);
            pair.places("higher_in_first", split.genes[0], pair.genes());
            pair.places("higher_in_second", split.genes[1], pair.genes());
        });
    });
    fields.require("levels", supported.found.levels.size() == Supported::levelNames.size());
};

}  // namespace

std::vector<NamedPartition> Supported::partitions() const {
    std::vector<NamedPartition> named;
    for (int level = 0; level < std::ssize(levelNames); ++level) {
        const std::string name = levelNames[level];
        named.push_back({"supported:" + name, "Supported clusters, " + name, &found.levels[level].partition});
    }
    return named;
}

void addSupported(Catalogue& catalogue) {
    catalogue.settings<SupportSettings>(180);
    catalogue
        .stage({.place = 200,
                .name = "supported",
                .title = "Finding the clusters that hold",
                .wanted =
                    [](const Study& study) {
                        return reachesLeiden(study) &&
                               study.settings<RecommendedChoice>().recommended().starts_with("supported:");
                    },
                .cost = [](const Workload& size) { return 2.5e-5 * sketchedCells(size); },
                .partitions = Stage::Gives::clusters},
               findSupportedGroups)
        .saved(transferSupported);
    catalogue.part(200, describeSupported);
    catalogue.part(170, saySupported);
}

}  // namespace cellproof
