#include "study/stages/scores.hpp"

#include <algorithm>

#include "base/select.hpp"
#include "score/ami.hpp"
#include "score/ari.hpp"
#include "score/label_scores.hpp"
#include "score/permutation.hpp"
#include "study/predictions.hpp"
#include "study/queries.hpp"
#include "study/stages/cells.hpp"
#include "study/stages/names.hpp"
#include "study/stages/odd_results.hpp"
#include "study/stages/score_tables.hpp"
#include "study/stages/verdicts.hpp"
#include "study/wording.hpp"

namespace cellproof {
namespace {

void openKeys(const Study& study, Scores& scores) {
    const std::vector<int>& kept = study.get<Cells>().origin;
    for (const SealedKey& sealed : study.keys().sealed) {
        const Annotation& all = sealed.open(*study.freezeRecord());
        if (const std::string reason = whyNoKey(all.select(kept)); !reason.empty()) {
            scores.notes.push_back(inQuotes(all.name) + " is not scored: among the cells that were kept, " + reason +
                                   ".");
        } else {
            scores.keys.emplace_back(all.name, all.levels, selectFrom(all.levelOf, kept));
        }
    }
}

/// What predictions and odd results are about, unless a person says otherwise.
std::string mainPartition(const Study& study) {
    return study.partition("kmeans_told") ? "kmeans_told" : "recommended";
}

bool determinedBySample(const Study& study, const Annotation& key) {
    const Annotation& samples = study.survey().sampleOf;
    const std::vector<int>& origin = study.get<Cells>().origin;
    std::vector<int> labelOfSample(samples.levels.size(), unassigned);
    for (std::size_t cell = 0; cell < origin.size(); ++cell) {
        if (key.levelOf[cell] == unassigned) continue;
        int& label = labelOfSample[samples.levelOf[origin[cell]]];
        if (label != unassigned && label != key.levelOf[cell]) return false;
        label = key.levelOf[cell];
    }
    return true;
}

Json nameScores(const Names& names, const std::string& partition, const Annotation& key, const Contingency& table) {
    Json scores = Json::object();
    for (const auto& [naming, given] :
         {std::pair{"rule", names.ruleNames(partition)}, std::pair{"own", names.ownNames(partition)}}) {
        if (!sharesName(key.levels, given)) continue;
        const NameScore score = scoreNames(table, key.levels, given);
        Json clusters = Json::array();
        for (std::size_t cluster = 0; cluster < given.size(); ++cluster) {
            const bool right = score.right[cluster];
            clusters.push_back({{"name", given[cluster]}, {"truth", score.truth[cluster]}, {"right", right}});
        }
        scores[naming] = {{"right", std::count(score.right.begin(), score.right.end(), true)},
                          {"cell_share", score.cellShare},
                          {"clusters", clusters}};
    }
    return scores;
}

Json scorePartition(const Study& study, const NamedPartition& named, const Annotation& key, const Task& task) {
    const Contingency table = tabulate(key, *named.partition);
    const PermutationTest null =
        permutationTest(table, study.plan().integer("/scoring/permutations"), study.plan().seed("permutation"), task);
    Json score = {{"ari", adjustedRandIndex(table)},
                  {"ami", adjustedMutualInformation(table)},
                  {"p", null.p},
                  {"largest_null", null.largest}};
    for (const Commonest& commonest : commonestLabels(table)) {
        const Json label = commonest.label == unassigned ? Json() : Json(key.levels[commonest.label]);
        score["commonest"].push_back({{"label", label}, {"share", commonest.share}});
    }
    if (const auto* names = study.find<Names>()) score["names"] = nameScores(*names, named.name, key, table);
    return score;
}

Json scoreKey(const Study& study, const Annotation& key, const Task& task) {
    const std::vector<NamedPartition> reported = study.reportedPartitions();
    const std::vector<int> sizes = tabulate(key, *reported.front().partition).labelSizes();
    const ShuffleCheck shuffle = checkShuffle(key);
    Json score = {
        {"labels", std::ssize(sizes) - std::ranges::count(sizes, 0)},
        {"determined_by_sample", determinedBySample(study, key)},
        {"shuffle", {{"observed", shuffle.observed}, {"expected", shuffle.expected}, {"passed", shuffle.passed}}}};
    const double step = 1.0 / static_cast<double>(reported.size());
    for (int i = 0; i < std::ssize(reported); ++i) {
        score["partitions"][reported[i].name] =
            scorePartition(study, reported[i], key, task.part(i * step, (i + 1) * step));
    }
    return score;
}

Json outcomeOf(const Study& study, const Scores& scores, const Json& prediction) {
    const auto chosen = [&](const char* field, const std::string& usual) {
        return prediction.at(field).is_null() ? usual : prediction.at(field).get<std::string>();
    };
    const Json& planned = study.plan().at("/keys");
    const std::string keyName = chosen("key", planned.empty() ? "" : planned.front().at("name").get<std::string>());
    const std::string name = chosen("partition", mainPartition(study));
    const Annotation* key = scores.keyNamed(keyName);
    const Partition* partition = study.partition(name);
    if (!key) return untestablePrediction(prediction, "There is no scored key " + inQuotes(keyName) + ".");
    if (!partition) return untestablePrediction(prediction, "There is no partition " + inQuotes(name) + ".");
    Json outcome = testPrediction(prediction, tabulate(*key, *partition), key->levels);
    outcome["key"] = keyName;
    outcome["partition"] = name;
    return outcome;
}

std::shared_ptr<const StageResult> score(const Study& study, const Task& task) {
    auto scores = std::make_shared<Scores>();
    openKeys(study, *scores);
    scores->detecting = cellsDetecting(study.get<Cells>().counts, task.part(0, 0.2));
    for (int i = 0; i < std::ssize(scores->keys); ++i) {
        const Annotation& key = scores->keys[i];
        const double step = 0.3 / static_cast<double>(scores->keys.size());
        for (const NamedPartition& named : study.partitions()) {
            scores->allAri[named.name][key.name] = adjustedRandIndex(tabulate(key, *named.partition));
        }
        Json scored = scoreKey(study, key, task.part(0.2 + i * step, 0.2 + (i + 1) * step));
        scored["odd"] = strangestResults(study, *scores, key, mainPartition(study));
        scores->byKey[key.name] = std::move(scored);
    }
    addIntervalsAndVerdicts(study, *scores, task.part(0.5, 1));
    for (const Json& prediction : study.plan().at("/predictions")) {
        scores->predictions.push_back(outcomeOf(study, *scores, prediction));
    }
    return scores;
}

}  // namespace

const Stage Scores::stage{
    .name = "score",
    .title = "Scoring against the key",
    .settings = {"/keys", "/predictions", "/scoring"},
    .needs = blindStages(),
    .wanted = [](const Study& study) { return study.keyOpen(); },
    .cost = [](const Workload& size) { return 0.1 + 1e-5 * size.cells; },
    .run = score,
};

const Annotation* Scores::keyNamed(std::string_view name) const {
    const auto found = std::ranges::find(keys, name, &Annotation::name);
    return found == keys.end() ? nullptr : &*found;
}

void Scores::describe(const Study& study, Json& summary) const {
    for (const NamedPartition& named : study.reportedPartitions()) {
        if (allAri.contains(named.name)) summary["partitions"][named.name]["ari"] = allAri.at(named.name);
    }
    summary["all_ari"] = allAri;
    summary["scores"] = byKey;
    summary["predictions"] = predictions;
}

Answer Scores::answer(const Study& study, std::string_view query) const {
    if (query == "file/scores.csv") return scoreTable(study, *this);
    if (const auto request = after("odd/", query)) return answerOddQuery(study, *this, *request);
    if (const auto name = after("key/", query); name && keyNamed(*name)) return asFloats(keyNamed(*name)->levelOf);
    if (const auto request = after("table/", query)) {
        const std::size_t slash = request->find('/');
        const Partition* partition = study.partition(request->substr(0, slash));
        const Annotation* key = keyNamed(request->substr(slash + 1));
        if (partition && key) return labelTable(*key, *partition);
    }
    return {};
}

}  // namespace cellproof
