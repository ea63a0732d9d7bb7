#include "study/stages/scores.hpp"

#include "base/select.hpp"
#include "score/ari.hpp"
#include "study/stages/cells.hpp"
#include "study/study.hpp"

namespace cellproof {
namespace {

std::shared_ptr<const StageResult> score(const Study& study, const Task& /*task*/) {
    auto scores = std::make_shared<Scores>();
    for (const SealedKey& sealed : study.keys().sealed) {
        const Annotation& all = sealed.open(*study.freezeRecord());
        const std::vector<int>& kept = study.get<Cells>().origin;
        if (const std::string reason = whyNoKey(all.select(kept)); !reason.empty()) {
            scores->notes.push_back("“" + all.name + "” is not scored: among the cells that were kept, " + reason +
                                    ".");
            continue;
        }
        const Annotation& key = scores->keys.emplace_back(all.name, all.levels, selectFrom(all.levelOf, kept));
        for (const NamedPartition& named : study.reportedPartitions()) {
            scores->ari[named.name][key.name] = adjustedRandIndex(tabulate(key, *named.partition));
        }
    }
    return scores;
}

std::string tableText(const Annotation& key, const Partition& partition) {
    const Contingency table = tabulate(key, partition);
    Json counts = Json::array();
    for (int label = 0; label < table.labels(); ++label) {
        counts.push_back(std::vector(table.row(label).begin(), table.row(label).end()));
    }
    return jsonText({{"ari", adjustedRandIndex(table)}, {"labels", key.levels}, {"counts", counts}});
}

}  // namespace

const Stage Scores::stage{
    .name = "score",
    .title = "Scoring against the key",
    .settings = {"/keys"},
    .needs = blindStages(),
    .wanted = [](const Study& study) { return study.keyOpen(); },
    .run = score,
};

void Scores::describe(const Study& /*study*/, Json& summary) const {
    for (const auto& partition : ari.items()) summary["partitions"][partition.key()]["ari"] = partition.value();
}

Answer Scores::answer(const Study& study, std::string_view query) const {
    for (const Annotation& key : keys) {
        if (query == "key/" + key.name) return asFloats(key.levelOf);
        if (!query.starts_with("table/")) continue;
        for (const NamedPartition& named : study.partitions()) {
            if (query == "table/" + named.name + "/" + key.name) return tableText(key, *named.partition);
        }
    }
    return {};
}

}  // namespace cellproof
