#include "study/stages/recommendation.hpp"

#include <algorithm>
#include <cstdlib>

#include "study/queries.hpp"
#include "study/stages/kmeans_sweep.hpp"
#include "study/stages/leiden_sweep.hpp"
#include "study/stages/sweep_tree.hpp"
#include "study/study.hpp"

namespace cellproof {
namespace {

/// "leiden:1.0" means "leiden:1".
std::string usualName(const std::string& name) {
    const auto resolution = after("leiden:", name);
    if (!resolution) return name;
    char* end = nullptr;
    const double value = std::strtod(name.c_str() + name.size() - resolution->size(), &end);
    return *end == 0 ? leidenName(value) : name;
}

NamedPartition pickSource(const Study& study, std::vector<std::string>& notes) {
    const std::string wanted = usualName(study.plan().text("/recommended"));
    const Partition* partition = study.partition(wanted);
    std::string obstacle;
    // One group is an answer only from the rule that tests for it.
    const bool tested = wanted.starts_with("supported:");
    if (partition == nullptr || (partition->clusters() == 1 && !tested)) {
        obstacle = partition == nullptr ? "this study has no such partition" : "that has only one cluster";
        partition = wanted.starts_with("leiden") ? study.partition("leiden") : nullptr;
        if (partition == nullptr) partition = study.partition("kmeans_chosen");
    }

    // A stage lists its reported partition first, so a chosen setting is found under that name.
    const std::vector<NamedPartition> all = study.partitions();
    NamedPartition source = *std::ranges::find(all, partition, &NamedPartition::partition);
    const bool stoppedBefore = (tested || wanted.starts_with("leiden")) && study.find<LeidenSweep>() == nullptr;
    if (!obstacle.empty() && !stoppedBefore) {
        notes.push_back("The plan shows “" + wanted + "” first, but " + obstacle + ". " + source.title +
                        " takes its place.");
    }
    return source;
}

std::shared_ptr<const StageResult> recommend(const Study& study, const Task& /*task*/) {
    auto recommendation = std::make_shared<Recommendation>();
    const NamedPartition source = pickSource(study, recommendation->notes);
    recommendation->source = source.name;
    recommendation->partition = *source.partition;
    // A reported source has its own title in the summary.
    recommendation->title = source.reported() ? "Recommended" : "Recommended: " + source.title;

    recommendation->trees = sweepTrees(study);
    return recommendation;
}

std::vector<const Stage*> recommendableStages() {
    std::vector<const Stage*> stages = clusteringStages();
    std::erase(stages, &Recommendation::stage);
    return stages;
}

}  // namespace

Recommendation::Trees sweepTrees(const Study& study) {
    Recommendation::Trees trees;
    for (const Stage* sweep : {&KMeansSweep::stage, &LeidenSweep::stage}) {
        if (const StageResult* result = study.resultOf(*sweep)) {
            std::vector<NamedPartition> settings = result->partitions();
            std::erase_if(settings, [](const NamedPartition& named) { return named.reported(); });
            trees["tree/" + std::string(sweep->name)] = sweepTree(settings);
        }
    }
    return trees;
}

const Stage Recommendation::stage{
    .name = "recommend",
    .title = "Recommending groups",
    .settings = {"/recommended"},
    .needs = recommendableStages(),
    .run = recommend,
};

void Recommendation::describe(const Study& /*study*/, Json& summary) const {
    summary["partitions"]["recommended"]["same_as"] = source;
    summary["partitions"]["recommended"]["unassigned"] = std::ranges::count(partition.clusterOf, unassigned);
}

std::vector<NamedPartition> Recommendation::partitions() const {
    // Any other source is reported with its own baseline, or is a setting that somebody picked.
    const bool hasBaseline = source.starts_with("supported:") && partition.clusters() > 1;
    return {{"recommended", title, &partition, hasBaseline ? "baseline_recommended" : ""}};
}

Answer Recommendation::answer(const Study& /*study*/, std::string_view query) const {
    const auto tree = trees.find(query);
    return tree == trees.end() ? Answer() : Answer(tree->second);
}

}  // namespace cellproof
