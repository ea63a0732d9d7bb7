#include "study/freezing.hpp"

#include "base/error.hpp"
#include "base/sha256.hpp"
#include "study/stages/loaded.hpp"
#include "study/stages/names.hpp"
#include "study/study.hpp"

namespace cellproof {
namespace {

constexpr int formatVersion = 1;

std::string differences(const FreezeRecord& claimed, const FreezeRecord& found) {
    if (claimed.input != found.input) return "the counts differ";
    if (claimed.partitions != found.partitions) return "the clusters differ";
    if (claimed.names != found.names) return "the names differ";
    return "";
}

}  // namespace

Freeze freezeOf(const Study& study) {
    Sha256 partitions;
    for (const NamedPartition& named : study.reportedPartitions()) {
        partitions.addText(named.name).addValues<int>(named.partition->clusterOf);
    }
    const auto* names = study.find<Names>();
    return {{sha256(jsonText(study.plan().json())), study.get<Loaded>().digest, partitions.hex(),
             names != nullptr ? names->digest() : sha256("")},
            study.plan()};
}

Json describeFreeze(const Freeze& freeze) {
    const auto& [plan, input, partitions, names] = freeze.record;
    return {{"cellproof_freeze", formatVersion},
            {"hash", freeze.record.hash()},
            {"digests", {{"plan", plan}, {"input", input}, {"partitions", partitions}, {"names", names}}},
            {"plan", freeze.plan.json()}};
}

Freeze readFreeze(const std::string& file, const std::string& text) {
    const Json saved = parseJson(text, file);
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
        return {record, Plan(saved.at("plan"))};
    } catch (const Json::exception&) {
        throw InputError(file + " is not a freeze record. Choose the freeze.json that Cellproof saved.");
    }
}

Json compareFreeze(const Freeze& claimed, const Study& study) {
    const Plan& plan = study.frozen() ? study.frozen()->plan : study.plan();
    const bool samePlan = plan.json() == claimed.plan.json();
    std::string text = "The record does not match: the plan differs.";
    bool matches = false;
    if (samePlan && !study.frozen() && !study.complete()) {
        text = "The plan is the record's. Run the study to compare the rest.";
    } else if (samePlan) {
        const std::string found =
            differences(claimed.record, (study.frozen() ? *study.frozen() : freezeOf(study)).record);
        matches = found.empty();
        text = matches ? "The record matches: the same plan, counts, clusters and names."
                       : "The record does not match: " + found + ".";
    }
    return {{"hash", claimed.record.hash()}, {"same_plan", samePlan}, {"matches", matches}, {"text", text}};
}

}  // namespace cellproof
