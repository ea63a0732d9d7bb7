#include "study/summary.hpp"

#include <emscripten/heap.h>

#include <cmath>

#include "study/findings.hpp"

namespace cellproof {

Json summaryOf(const Study& study) {
    Json summary = {{"input", study.input().name},
                    {"simulated", study.input().simulated},
                    {"exploratory", study.exploratory()},
                    {"keys", Json::array()},
                    {"notes", study.keys().refusals},
                    {"findings", Json::array()},
                    {"key_from_sample", study.keys().fromSample},
                    {"told_k", nullptr}};
    if (study.exposure.keyWasShown)
        summary["notes"].push_back("The labels could be seen before the analysis was final, so it is exploratory.");
    for (const SealedKey& key : study.keys().sealed) {
        summary["keys"].push_back({{"name", key.name()}, {"labels", key.labels()}, {"labelled", key.labelled()}});
    }
    for (const NamedPartition& named : study.reportedPartitions()) {
        Json& partition = summary["partitions"][named.name];
        partition = {
            {"title", named.title}, {"clusters", named.partition->clusters()}, {"sizes", named.partition->sizes}};
        if (!named.baseline.empty()) partition["baseline"] = named.baseline;
    }
    Json seconds = Json::object();
    for (const Stage* stage : allStages()) {
        const StageResult* result = study.resultOf(*stage);
        if (result == nullptr) continue;
        result->describe(study, summary);
        for (const std::string& note : result->notes) summary["notes"].push_back(note);
        seconds[std::string(stage->name)] = std::round(1000 * study.secondsOf(*stage)) / 1000;
    }
    if (study.freezeRecord()) summary["freeze"] = study.freezeRecord()->hash();
    if (study.checkedFreeze) summary["freeze_check"] = compareFreeze(*study.checkedFreeze, study);
    summary["plan"] = study.plan().json();
    addConclusions(summary);
    summary["seconds"] = seconds;
    // The heap never shrinks, so its size is its peak.
    summary["peak_heap_mb"] = emscripten_get_heap_size() >> 20;
    return summary;
}

}  // namespace cellproof
