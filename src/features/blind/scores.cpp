#include "features/blind/blind.hpp"
#include "features/methods/methods.hpp"
#include "prep/features.hpp"
#include "score/ami.hpp"
#include "score/ari.hpp"
#include "score/label_scores.hpp"
#include "score/permutation.hpp"
#include "study/design.hpp"
#include "study/unsealed.hpp"

namespace cellproof {
namespace {

model::NamingScore scoreNaming(const Contingency& table, const Texts& labels, const Texts& names) {
    const NameScore found = scoreNames(table, labels, names);
    model::NamingScore naming{static_cast<int>(std::count(found.right.begin(), found.right.end(), true)),
                              found.cellShare};
    for (std::size_t cluster = 0; cluster < names.size(); ++cluster) {
        const std::string& name = names[cluster];
        const bool comparable = name.empty() || lowerCase(name) == unresolvedName || sharesName(labels, {&name, 1});
        naming.clusters.push_back({name, found.truth[cluster], found.right[cluster], comparable});
    }
    return naming;
}

model::Score scorePartition(const NamedPartition& named, const Annotation& key, const Names& names, int permutations,
                            Seed seed, const Task& task) {
    const Contingency table = tabulate(key, *named.partition);
    const PermutationTest null = permutationTest(table, permutations, seed, task);
    model::Score score{adjustedRandIndex(table), adjustedMutualInformation(table), null.p, null.largest};
    for (const Commonest& commonest : commonestLabels(table))
        score.commonest.push_back(
            {commonest.label == unassigned ? std::nullopt : std::optional(key.levels[commonest.label]),
             commonest.share});
    const Texts byRule = names.given(named.name, &model::Names::Cluster::rule), shown = names.shown(named.name);
    if (sharesName(key.levels, byRule)) score.names["rule"] = scoreNaming(table, key.levels, byRule);
    if (shown != byRule && sharesName(key.levels, shown)) score.names["own"] = scoreNaming(table, key.levels, shown);
    return score;
}

model::TestedPrediction outcomeOf(const Prediction& prediction, const std::string& keyName, const std::string& name,
                                  const Partitions& partitions, const Scores& scores) {
    const Annotation* key = scores.keyNamed(keyName);
    if (!key) return prediction.untestable("There is no scored key " + inQuotes(keyName) + ".");
    if (!partitions.find(name)) return prediction.untestable("There is no partition " + inQuotes(name) + ".");
    model::TestedPrediction outcome = prediction.test(tabulate(*key, *partitions.find(name)), key->levels);
    outcome.key = keyName;
    outcome.partition = name;
    return outcome;
}

Scores scoreAgainstKeys(const Source& source, const Unsealed& opened, const PlannedKeys& planned,
                        const Predictions& predictions, const ScoringSettings& settings, const Seeds& seeds,
                        const Cells& cells, const EveryPartition& partitions, const std::vector<const MethodFit*>& fits,
                        const Names& names, const Task& task) {
    Scores scores;
    for (const Annotation* all : opened.keys) {
        if (const std::string reason = whyNoKey(all->select(cells.origin)); !reason.empty()) {
            scores.notes.push_back(inQuotes(all->name) + " is not scored: among the cells that were kept, " + reason +
                                   ".");
        } else {
            scores.keys.push_back(all->selectWithAllLevels(cells.origin));
        }
    }
    scores.detecting = cellsDetecting(cells.counts, task.part(0, 0.2));
    // What predictions and odd results are about, unless a person says otherwise.
    const std::string main = partitions.find("kmeans_told") ? "kmeans_told" : "recommended";
    const std::vector<NamedPartition> reported = partitions.reported();
    const double step = 0.3 / static_cast<double>(scores.keys.size() * reported.size());
    double done = 0.2;
    for (const Annotation& key : scores.keys) {
        for (const NamedPartition& named : partitions.all)
            scores.allAri[named.name][key.name] = adjustedRandIndex(tabulate(key, *named.partition));
        const std::vector<int> sizes = tabulate(key, *reported.front().partition).labelSizes();
        const ShuffleCheck shuffle = checkShuffle(key);
        model::KeyScores& scored =
            scores.byKey[key.name] = {static_cast<int>(std::ssize(sizes) - std::ranges::count(sizes, 0)),
                                      !variesWithin(key, opened.samples->selectWithAllLevels(cells.origin)),
                                      {shuffle.observed, shuffle.expected, shuffle.passed}};
        for (const NamedPartition& named : reported) {
            scored.partitions[named.name] = scorePartition(named, key, names, settings.permutations(),
                                                           seeds.of("permutation"), task.part(done, done + step));
            done += step;
        }
        scored.odd = OddCheck{source, cells, partitions, scores}.strangest(key, main);
    }
    const Texts methods = listFrom(fits, [](const MethodFit* fit) { return fit->method.name; });
    addIntervalsAndVerdicts(partitions, methods, settings.resamples(), seeds.of("bootstrap"), scores,
                            task.part(0.5, 1));
    const std::string firstKey = planned.keys().empty() ? "" : planned.keys().front().name();
    for (const Prediction& prediction : predictions.predictions())
        scores.predictions.push_back(outcomeOf(prediction, prediction.key().value_or(firstKey),
                                               prediction.partition().value_or(main), partitions, scores));
    return scores;
}

/// The request is PARTITION/KEY.
Answer labelTable(std::string_view request, const Partitions& partitions, const Scores& scores) {
    const Partition* partition = partitions.find(takeField(request));
    const Annotation* key = scores.keyNamed(request);
    if (partition == nullptr || key == nullptr) return NoAnswer::noSuchThing;
    const Contingency table = tabulate(*key, *partition);
    model::LabelTable answer{adjustedRandIndex(table), key->levels, Texts(table.clusters(), "None")};
    for (int cluster = 0; cluster < partition->clusters(); ++cluster)
        answer.clusters[cluster] = std::to_string(cluster);
    for (int label = 0; label < table.labels(); ++label)
        answer.counts.emplace_back(table.row(label).begin(), table.row(label).end());
    for (const LabelFit& fit : fitOfEachLabel(table))
        answer.fits.push_back(
            fit.cells > 0 ? std::optional(model::LabelTable::Fit{fit.cells, fit.cluster, fit.recovery, fit.purity})
                          : std::nullopt);
    return answerOf(answer);
}

}  // namespace

void addBlind(Catalogue& catalogue) {
    catalogue.settings<Predictions>(310);
    catalogue.settings<ScoringSettings>(320);
    catalogue.stage({.place = 500,
                     .name = "score",
                     .title = "Scoring against the key",
                     .cost = [](const Workload& size) { return 0.1 + 1e-5 * size.cells; },
                     .afterFreeze = true},
                    scoreAgainstKeys);
    catalogue.query("table/", labelTable);
    catalogue.query("key/", [](std::string_view name, const Scores& scores) {
        return scores.keyNamed(name) ? Answer(asFloats(scores.keyNamed(name)->levelOf)) : NoAnswer::noSuchThing;
    });
    addOddQuery(catalogue);
    addPredictionChecks(catalogue);
    addScoreTexts(catalogue);
}

}  // namespace cellproof
