#include "study/stages/verdicts.hpp"

#include <algorithm>

#include "score/bootstrap.hpp"
#include "study/stages/method_table.hpp"
#include "study/study.hpp"
#include "study/wording.hpp"

namespace cellproof {
namespace {

using Comparison = std::pair<std::string, std::string>;

std::vector<Comparison> plannedComparisons(const Study& study) {
    std::vector<Comparison> planned;
    for (const NamedPartition& named : study.reportedPartitions()) {
        if (!named.baseline.empty() && study.partition(named.baseline))
            planned.emplace_back(named.name, named.baseline);
    }
    if (study.partition("baseline_recommended")) planned.emplace_back("recommended", "kmeans_chosen");
    for (const char* name : {"leiden", "kmeans_told"}) {
        if (study.partition(name)) planned.emplace_back(name, "kmeans_chosen");
    }
    for (const Method& method : methodTable()) {
        if (study.partition(method.name)) planned.emplace_back(method.name, "kmeans_chosen");
    }
    return planned;
}

const char* verdictOf(Interval difference) {
    if (difference.low > 0) return "better";
    return difference.high < 0 ? "worse" : "no_clear_difference";
}

/// The resampled scores against one key.
struct KeyResamples {
    const std::vector<NamedPartition>& partitions;
    const std::vector<Resampled>& scores;

    const Resampled& of(const std::string& name) const {
        return scores.at(std::ranges::find(partitions, name, &NamedPartition::name) - partitions.begin());
    }
    Interval difference(const std::string& first, const std::string& second) const {
        return intervalOfDifference(of(first), of(second));
    }
};

Json verdictOf(const Comparison& comparison, const KeyResamples& resamples, const Json& scores) {
    const auto& [name, against] = comparison;
    const double ari = scores.at(name).at("ari"), otherAri = scores.at(against).at("ari");
    const Interval interval = resamples.difference(name, against);
    Json reruns = Json::object();
    for (const NamedPartition& rerun : resamples.partitions) {
        if (rerun.reported() || rerun.baseline != against) continue;
        reruns[rerun.name] = verdictOf(resamples.difference(rerun.name, against));
    }
    return {{"partition", name},
            {"against", against},
            {"outcome", verdictOf(interval)},
            {"difference", ari - otherAri},
            {"low", interval.low},
            {"high", interval.high},
            {"text", decimalBeside(ari, otherAri) + " against " + decimalBeside(otherAri, ari) +
                         "; 95% interval of the difference: " + decimalBeside(interval.low, 0) + " to " +
                         decimalBeside(interval.high, 0) + "."},
            {"reruns", reruns}};
}

}  // namespace

void addIntervalsAndVerdicts(const Study& study, Scores& scores, const Task& task) {
    // The other solutions of k-means take part, to show whether another start would have changed a verdict.
    std::vector<NamedPartition> named = study.partitions();
    std::erase_if(named, [](const NamedPartition& one) { return !one.reported() && one.baseline.empty(); });
    std::vector<const Partition*> partitions(named.size());
    std::ranges::transform(named, partitions.begin(), &NamedPartition::partition);
    const auto resampled = bootstrapAri(scores.keys, partitions, study.plan().integer("/scoring/resamples"),
                                        study.plan().seed("bootstrap"), task);

    for (std::size_t key = 0; key < scores.keys.size(); ++key) {
        const KeyResamples resamples{named, resampled[key]};
        Json& scored = scores.byKey[scores.keys[key].name];
        for (const auto& partition : scored["partitions"].items()) {
            const Interval interval = intervalOf(resamples.of(partition.key()));
            partition.value()["low"] = interval.low;
            partition.value()["high"] = interval.high;
        }
        Json verdicts = Json::array();
        for (const Comparison& comparison : plannedComparisons(study)) {
            verdicts.push_back(verdictOf(comparison, resamples, scored.at("partitions")));
        }
        scored["verdicts"] = verdicts;
    }
}

}  // namespace cellproof
