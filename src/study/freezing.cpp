#include "study/freezing.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "base/sha256.hpp"
#include "base/text.hpp"
#include "study/study.hpp"

namespace cellproof {
namespace {

constexpr int formatVersion = 1;
/// Raise it whenever the same files and plan can give other counts, clusters or names. A record without one is 1.
constexpr int methodVersion = 2;

std::string digestOfPartitions(const Study& study) {
    Sha256 hash;
    for (const NamedPartition& named : study.partitions().reported())
        hash.addText(named.name).addValues<int>(named.partition->clusterOf.list());
    return hash.hex();
}

/// For a study under the record's plan.
std::string verdictOnRecord(const Freeze& claimed, const Named<bool>& same) {
    std::vector<std::string> matching, differing;
    for (const auto& [digest, words] :
         {std::pair{"plan", "plan"}, {"input", "counts"}, {"partitions", "clusters"}, {"names", "names"}}) {
        (same.at(digest) ? matching : differing).emplace_back(words);
    }
    const bool earlier = claimed.content.value("method", 1) < methodVersion;
    const std::string changed = " comes from an earlier release, and the method has changed since";
    if (differing.empty()) {
        return "The record matches: the same plan, counts, clusters and names." +
               (earlier ? " It" + changed + ", but not in ways that touch this study." : "");
    }
    if (!earlier) return "The record does not match: the " + listOf(differing) + " differ.";
    return "The record is intact. It" + changed + ". These digests still match: " + listOf(matching) +
           ". These do not: " + listOf(differing) +
           ", which the change of method may explain. To settle it, check the record against the study's "
           "result.h5ad, or in the release that made it.";
}

}  // namespace

Freeze freezeOf(const Study& study) {
    FreezeRecord record{sha256(jsonText(study.plan().json())), study.get<Loaded>().digest, digestOfPartitions(study)};
    study.fill(record);
    const auto& [plan, input, partitions, names] = record;
    return {record,
            study.plan(),
            {{"cellproof_freeze", formatVersion},
             {"method", methodVersion},
             {"hash", record.hash()},
             {"digests", {{"plan", plan}, {"input", input}, {"partitions", partitions}, {"names", names}}},
             {"plan", study.plan().json()}}};
}

bool departsFrom(const FreezeRecord& record, const Study& study) {
    if (study.find<Loaded>() == nullptr) return false;
    FreezeRecord now{.input = study.get<Loaded>().digest};
    study.fill(now);
    return now.input != record.input || (study.complete() && digestOfPartitions(study) != record.partitions);
}

Freeze readFreeze(const std::string& file, const Json& saved, const Study& study) {
    try {
        if (saved.at("cellproof_freeze").get<int>() > formatVersion) {
            throw InputError(file + " was saved by a newer Cellproof. Open it in that version.");
        }
        const Json& digests = saved.at("digests");
        const FreezeRecord record{digests.at("plan"), digests.at("input"), digests.at("partitions"),
                                  digests.at("names")};
        if (saved.at("hash") != record.hash() || record.plan != sha256(jsonText(saved.at("plan")))) {
            throw InputError(file +
                             " has been altered: its content does not fit its hash. Use the file as it was saved.");
        }
        return {record, study.plan().fromStored(saved.at("plan")), saved};
    } catch (const Json::exception&) {
        throw InputError(file + " is not a freeze record. Choose the freeze.json that Cellproof saved.");
    }
}

model::FreezeCheck compareFreeze(const Freeze& claimed, const Study& study) {
    model::FreezeCheck check{claimed.record.hash(),
                             (study.frozen() ? study.frozen()->plan : study.plan()).json() == claimed.plan.json()};
    check.text = check.samePlan ? "The plan is the record's. Run the study to compare the rest."
                                : "The record does not match: the plan differs.";
    if (!check.samePlan || (!study.frozen() && !study.complete())) return check;
    const FreezeRecord found = study.frozen() ? study.frozen()->record : freezeOf(study).record;
    check.digests = Named<bool>{{"plan", true},
                                {"input", found.input == claimed.record.input},
                                {"partitions", found.partitions == claimed.record.partitions},
                                {"names", found.names == claimed.record.names}};
    check.matches = std::ranges::all_of(check.digests, [](const auto& digest) { return digest.second; });
    check.text = verdictOnRecord(claimed, check.digests);
    return check;
}

}  // namespace cellproof
