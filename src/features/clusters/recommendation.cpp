#include "features/clusters/clusters.hpp"

namespace cellproof {
namespace {

/// "leiden:1.0" means "leiden:1".
std::string usualName(const std::string& name) {
    const std::string prefix = "leiden:";
    if (!name.starts_with(prefix)) return name;
    char* end = nullptr;
    const double value = std::strtod(name.c_str() + prefix.size(), &end);
    return *end == 0 ? leidenName(value) : name;
}

Recommendation recommend(const RecommendedChoice& choice, const Partitions& partitions, const LeidenSweep* leiden) {
    Recommendation recommendation;
    const std::string wanted = usualName(choice.recommended());
    const Partition* partition = partitions.find(wanted);
    std::string obstacle;
    // One group is an answer only from the rule that tests for it.
    const bool tested = wanted.starts_with("supported:");
    if (partition == nullptr || (partition->clusters() == 1 && !tested)) {
        obstacle = partition == nullptr ? "this study has no such partition" : "that has only one cluster";
        partition = wanted.starts_with("leiden") ? partitions.find("leiden") : nullptr;
        if (partition == nullptr) partition = partitions.find("kmeans_chosen");
    }

    // A stage lists its reported partition first, so a chosen setting is found under that name.
    const NamedPartition& source = *std::ranges::find(partitions.all, partition, &NamedPartition::partition);
    const bool stoppedBefore = (tested || wanted.starts_with("leiden")) && leiden == nullptr;
    if (!obstacle.empty() && !stoppedBefore) {
        recommendation.notes.push_back("The plan shows “" + wanted + "” first, but " + obstacle + ". " + source.title +
                                       " takes its place.");
    }
    recommendation.source = source.name;
    recommendation.partition = *source.partition;
    // A reported source has its own title in the summary.
    recommendation.title = source.reported() ? "Recommended" : "Recommended: " + source.title;
    return recommendation;
}

void describeRecommendation(model::Summary& summary, const Recommendation& recommendation) {
    summary.partitions["recommended"].sameAs = recommendation.source;
    summary.partitions["recommended"].unassigned = recommendation.partition.unassignedCells();
}

}  // namespace

std::vector<NamedPartition> Recommendation::partitions() const {
    // Any other source is reported with its own baseline, or is a setting that somebody picked.
    const bool hasBaseline = source.starts_with("supported:") && partition.clusters() > 1;
    return {{"recommended", title, &partition, hasBaseline ? "baseline_recommended" : "",
             NamedPartition::Role::recommended}};
}

void addClusters(Catalogue& catalogue) {
    addSupported(catalogue);
    catalogue.settings<RecommendedChoice>(190);
    catalogue
        .stage(
            {.place = 310, .name = "recommend", .title = "Recommending clusters", .partitions = Stage::Gives::clusters},
            recommend)
        .saved([](auto fields, auto& recommendation) {
            fields.partition("partition", recommendation.partition, Unassigned::allowed);
            fields.value("source", recommendation.source);
            fields.require("source", fields.study.partitions().find(recommendation.source) != nullptr);
            fields.value("title", recommendation.title);
        });
    catalogue.part(310, describeRecommendation);
    catalogue.part(171, [](MethodsText& text, const Recommendation& shown) {
        text.say("We report " + countOf(shown.partition.clusters(), "cluster") + " (" +
                 text.summary.titleOf("recommended") + ")");
    });
}

}  // namespace cellproof
