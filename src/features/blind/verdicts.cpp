#include "features/blind/blind.hpp"
#include "score/bootstrap.hpp"

namespace cellproof {
namespace {

using Comparison = std::pair<std::string, std::string>;
/// The resampled scores against one key, by partition.
using KeyResamples = std::map<std::string, Resampled>;

std::vector<Comparison> plannedComparisons(const Partitions& partitions, const Texts& methods) {
    std::vector<Comparison> planned;
    for (const NamedPartition& named : partitions.reported()) {
        if (!named.baseline.empty() && partitions.find(named.baseline))
            planned.emplace_back(named.name, named.baseline);
    }
    if (partitions.find("baseline_recommended")) planned.emplace_back("recommended", "kmeans_chosen");
    Texts rivals{"leiden", "kmeans_told"};
    appendAll(rivals, methods);
    for (const std::string& name : rivals) {
        if (partitions.find(name)) planned.emplace_back(name, "kmeans_chosen");
    }
    return planned;
}

const char* verdictOf(Interval difference) {
    if (difference.low > 0) return "better";
    return difference.high < 0 ? "worse" : "no_clear_difference";
}

model::Verdict verdictOf(const Comparison& comparison, const Partitions& partitions, const KeyResamples& resamples,
                         const Named<model::Score>& scores) {
    const auto& [name, against] = comparison;
    const double ari = scores.at(name).ari, otherAri = scores.at(against).ari;
    const Interval interval = intervalOfDifference(resamples.at(name), resamples.at(against));
    model::Verdict verdict{name,
                           against,
                           verdictOf(interval),
                           ari - otherAri,
                           interval.low,
                           interval.high,
                           decimalBeside(ari, otherAri) + " against " + decimalBeside(otherAri, ari) +
                               "; 95% interval of the difference: " + decimalBeside(interval.low, 0) + " to " +
                               decimalBeside(interval.high, 0) + "."};
    for (const NamedPartition& rerun : partitions.all) {
        if (!rerun.reported() && rerun.baseline == against)
            verdict.reruns[rerun.name] =
                verdictOf(intervalOfDifference(resamples.at(rerun.name), resamples.at(against)));
    }
    return verdict;
}

}  // namespace

void addIntervalsAndVerdicts(const Partitions& partitions, const Texts& methods, int resamples, Seed seed,
                             Scores& scores, const Task& task) {
    // The other solutions of k-means take part, to show whether another start would have changed a verdict.
    const auto named =
        itemsWhere(partitions.all, [](const auto& one) { return one.reported() || !one.baseline.empty(); });
    auto resampled = bootstrapAri(scores.keys, listFrom(named, &NamedPartition::partition), resamples, seed, task);
    for (std::size_t key = 0; key < scores.keys.size(); ++key) {
        KeyResamples ofKey;
        for (std::size_t i = 0; i < named.size(); ++i) ofKey[named[i].name] = std::move(resampled[key][i]);
        model::KeyScores& scored = scores.byKey[scores.keys[key].name];
        for (auto& [name, score] : scored.partitions) {
            const Interval interval = intervalOf(ofKey.at(name));
            score.low = interval.low;
            score.high = interval.high;
        }
        for (const Comparison& comparison : plannedComparisons(partitions, methods))
            scored.verdicts.push_back(verdictOf(comparison, partitions, ofKey, scored.partitions));
    }
}

}  // namespace cellproof
