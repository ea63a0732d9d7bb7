#include "features/blind/blind.hpp"
#include "score/bootstrap.hpp"

namespace cellproof {
namespace {

using Comparison = std::pair<std::string, std::string>;

std::vector<Comparison> plannedComparisons(const Partitions& partitions, const Texts& methods) {
    std::vector<Comparison> planned;
    for (const NamedPartition& named : partitions.reported()) {
        if (!named.baseline.empty() && partitions.find(named.baseline))
            planned.emplace_back(named.name, named.baseline);
    }
    if (partitions.find("baseline_recommended")) planned.emplace_back("recommended", "kmeans_chosen");
    for (const char* name : {"leiden", "kmeans_told"}) {
        if (partitions.find(name)) planned.emplace_back(name, "kmeans_chosen");
    }
    for (const std::string& method : methods) {
        if (partitions.find(method)) planned.emplace_back(method, "kmeans_chosen");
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

model::Verdict verdictOf(const Comparison& comparison, const KeyResamples& resamples,
                         const Named<model::Score>& scores) {
    const auto& [name, against] = comparison;
    const double ari = scores.at(name).ari, otherAri = scores.at(against).ari;
    const Interval interval = resamples.difference(name, against);
    model::Verdict verdict{name,
                           against,
                           verdictOf(interval),
                           ari - otherAri,
                           interval.low,
                           interval.high,
                           decimalBeside(ari, otherAri) + " against " + decimalBeside(otherAri, ari) +
                               "; 95% interval of the difference: " + decimalBeside(interval.low, 0) + " to " +
                               decimalBeside(interval.high, 0) + "."};
    for (const NamedPartition& rerun : resamples.partitions) {
        if (!rerun.reported() && rerun.baseline == against)
            verdict.reruns[rerun.name] = verdictOf(resamples.difference(rerun.name, against));
    }
    return verdict;
}

}  // namespace

void addIntervalsAndVerdicts(const Partitions& partitions, const Texts& methods, int resamples, Seed seed,
                             Scores& scores, const Task& task) {
    // The other solutions of k-means take part, to show whether another start would have changed a verdict.
    std::vector<NamedPartition> named = partitions.all;
    std::erase_if(named, [](const NamedPartition& one) { return !one.reported() && one.baseline.empty(); });
    std::vector<const Partition*> compared(named.size());
    std::ranges::transform(named, compared.begin(), &NamedPartition::partition);
    const auto resampled = bootstrapAri(scores.keys, compared, resamples, seed, task);
    for (std::size_t key = 0; key < scores.keys.size(); ++key) {
        const KeyResamples ofKey{named, resampled[key]};
        model::KeyScores& scored = scores.byKey[scores.keys[key].name];
        for (auto& [name, score] : scored.partitions) {
            const Interval interval = intervalOf(ofKey.of(name));
            score.low = interval.low;
            score.high = interval.high;
        }
        for (const Comparison& comparison : plannedComparisons(partitions, methods))
            scored.verdicts.push_back(verdictOf(comparison, ofKey, scored.partitions));
    }
}

}  // namespace cellproof
