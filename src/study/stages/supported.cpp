#include "study/stages/supported.hpp"

#include <algorithm>

#include "base/select.hpp"
#include "base/text.hpp"
#include "cluster/leiden.hpp"
#include "study/stages/cells.hpp"
#include "study/stages/components.hpp"
#include "study/stages/gene_choice.hpp"
#include "study/study.hpp"

namespace cellproof {
namespace {

constexpr int mediumLevel = 1;

std::array<double, Supported::levelNames.size()> strengthsOfLevels(const Plan& plan) {
    const double medium = plan.number("/supported/strength");
    return {medium / 2, medium, medium * 2};
}

std::shared_ptr<const GroupingSpace> spaceOfStudy(const Study& study, const Task& task) {
    const Points& components = study.get<Components>().pca.scores;
    return std::make_shared<GroupingSpace>(groupingSpace(components, study.plan().seed("grouping space"), task));
}

SupportedGroups mergePieces(const Study& study, const GroupingSpace& space, const Partition& pieces, const Task& task) {
    return mergeUnsupported(pieces, space, study.get<Cells>().counts, study.get<GeneChoice>().features,
                            strengthsOfLevels(study.plan()), task);
}

std::shared_ptr<const StageResult> findSupportedGroups(const Study& study, const Task& task) {
    auto supported = std::make_shared<Supported>();
    supported->space = spaceOfStudy(study, task.part(0, 0.75));
    const GroupingSpace& space = *supported->space;
    const std::array seeds{study.plan().seed("pieces")};
    const Partition pieces =
        overCluster(study.get<Components>().pca.scores, space, seeds, task.part(0.75, 0.9)).front();
    supported->found = mergePieces(study, space, pieces, task.part(0.9, 1));
    return supported;
}

void addSupportFinding(Json& summary, const SupportedGroups& found) {
    const auto groupsAt = [&](int level) { return found.levels[level].partition.clusters(); };
    const std::string cut = "The cells were cut into " + countOf(found.pieces, "piece");
    if (groupsAt(0) == 1) {
        addFinding(summary, "supported", "No split is supported: the cells form one group",
                   cut +
                       ", but no two neighbouring pieces differ clearly enough, once depth and chance are allowed for. "
                       "The sweeps still show groups, because they divide whatever they are given. A gradient, or a "
                       "type with only a few cells, could go unseen.");
        return;
    }
    if (groupsAt(mediumLevel) == 1) {
        addFinding(summary, "supported", "No split is supported firmly: the cells form one group",
                   cut + ", and no split between them is strong enough. A looser standard leaves " +
                       countOf(groupsAt(0), "group") + ", which may be states of one type or stretches of a gradient.");
        return;
    }
    addFinding(summary, "supported", "The counts support " + countOf(groupsAt(mediumLevel), "group"),
               cut +
                   ". Neighbouring pieces were merged unless they are well apart and their genes differ by more than "
                   "depth and chance explain. A stricter standard leaves " +
                   countOf(groupsAt(2), "group") + ", and a looser one " + withCommas(groupsAt(0)) + ".");
}

Json describeSplits(const SupportedLevel& level, const Genes& genes) {
    Json splits = Json::array();
    for (const Split& split : level.splits) {
        splits.push_back({{"groups", split.groups},
                          {"strength", split.strength},
                          {"support", split.support},
                          {"genes", Json::array({selectFrom(genes.symbols, split.genes[0]),
                                                 selectFrom(genes.symbols, split.genes[1])})}});
    }
    return splits;
}

}  // namespace

const Stage Supported::stage{
    .name = "supported",
    .title = "Finding the groups that hold",
    .settings = {"/supported"},
    .needs = {&Cells::stage, &GeneChoice::stage, &Components::stage},
    .wanted =
        [](const Study& study) {
            return study.plan().reaches("leiden") && study.plan().text("/recommended").starts_with("supported:");
        },
    .cost = [](const Workload& size) { return 2e-5 * std::min(size.cells, 1e5) + 5e-6 * size.cells; },
    .run = findSupportedGroups,
};

void Supported::describe(const Study& study, Json& summary) const {
    Json levels = Json::array();
    for (int level = std::ssize(levelNames) - 1; level >= 0; --level) {
        levels.push_back({{"name", levelNames[level]},
                          {"partition", partitions()[level].name},
                          {"clusters", found.levels[level].partition.clusters()},
                          {"least_strength", strengthsOfLevels(study.plan())[level]},
                          {"splits", describeSplits(found.levels[level], study.survey().genes)}});
    }
    summary["supported"] = {{"pieces", found.pieces}, {"least_support", leastSupport}, {"levels", levels}};
    addSupportFinding(summary, found);
}

std::vector<NamedPartition> Supported::partitions() const {
    std::vector<NamedPartition> named;
    for (int level = 0; level < std::ssize(levelNames); ++level) {
        const std::string name = levelNames[level];
        named.push_back({"supported:" + name, "Supported groups, " + name, &found.levels[level].partition});
    }
    return named;
}

Reruns rerunSupported(const Study& study, int level, std::span<const Plan> plans, const Task& task) {
    auto kept = study.get<Supported>().space;
    if (kept == nullptr) kept = spaceOfStudy(study, task.part(0, 0.1));
    const GroupingSpace& space = *kept;
    std::vector<Seed> seeds;
    for (const Plan& plan : plans) seeds.push_back(plan.seed("pieces"));
    const std::vector<Partition> pieces =
        overCluster(study.get<Components>().pca.scores, space, seeds, task.part(0.1, 0.7));
    const auto solutionOf = [&](const SupportedGroups& found) {
        const Partition& partition = found.levels[level].partition;
        return Solution{partition, modularity(space.graph, partition, 1)};
    };
    std::vector<Solution> reruns(pieces.size());
    task.part(0.7, 1).forEach(pieces.size(), [&](std::size_t rerun, int) {
        reruns[rerun] = solutionOf(mergePieces(study, space, pieces[rerun], task.quiet()));
    });
    return compareReruns(solutionOf(study.get<Supported>().found), std::move(reruns));
}

}  // namespace cellproof
