#include "study/saved_work.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "study/saved/changed_counts.hpp"
#include "study/saved/fields.hpp"
#include "study/saved/outline.hpp"
#include "study/saved/savers.hpp"
#include "study/saved/version_1.hpp"
#include "study/stages/loaded.hpp"

namespace cellproof {
namespace {

constexpr int savedWorkVersion = 2;

void finishStage(Study& study, const Stage& stage, const Task& task) {
    while (!study.done(stage)) study.store(stage, stage.run(study, task), 0);
}

/// Those that were done, and those that they need, in running order.
std::vector<const Stage*> stagesToRestore(const Study& study, const Json& saved) {
    const auto rerun = saved.at("rerun").get<std::vector<std::string>>();
    std::vector<const Stage*> needed;
    for (const Stage* stage : allStages()) {
        if (saved.at("stages").contains(std::string(stage->name)) || std::ranges::count(rerun, stage->name) > 0) {
            std::ranges::copy(study.missing(stage), std::back_inserter(needed));
        }
    }
    std::vector<const Stage*> stages = allStages();
    std::erase_if(stages, [&](const Stage* stage) { return std::ranges::count(needed, stage) == 0; });
    return stages;
}

void restoreStages(Study& study, const Json& saved, const Task& task) {
    const std::vector<const Stage*> stages = stagesToRestore(study, saved);
    const auto start = [&](std::size_t place) {
        return static_cast<double>(place) / static_cast<double>(stages.size());
    };
    for (std::size_t place = 0; place < stages.size(); ++place) {
        const Stage& stage = *stages[place];
        const std::string name(stage.name);
        const Task part = task.part(start(place), start(place + 1));
        if (const Saver* saver = saverOf(stage); saver != nullptr && saved.at("stages").contains(name)) {
            study.store(stage, saver->read(study, saved.at("stages").at(name)), 0);
        } else if (auto result = saved.at("version") == 1 ? resultOfVersion1(stage, study, saved, part) : nullptr) {
            study.store(stage, std::move(result), 0);
        } else {
            finishStage(study, stage, part);
        }
    }
}

void restoreOutline(Study& study, const Json& saved) {
    if (saved.at("version").get<int>() > savedWorkVersion) {
        throw InputError("This work was saved by a newer Cellproof. Open it in that version.");
    }
    std::optional<Freeze> freeze;
    if (!saved.at("freeze").is_null()) freeze = readFreeze("The saved freeze record", jsonText(saved.at("freeze")));
    const bool keyOpen = saved.at("key_open").get<bool>();
    if (keyOpen && !freeze) refuseSavedWork("freeze");
    study.setPlan(Plan(saved.at("plan")));
    const Json exposure = saved.value("exposure", Json::object());
    study.exposure.shown = study.exposure.onceSealed = exposure.value("columns", std::set<std::string>());
    study.exposure.keyWasShown = exposure.value("key", false);
    if (freeze && !keyOpen && freeze->plan.json() != study.plan().json()) refuseSavedWork("plan");
    study.restoreFreeze(std::move(freeze), keyOpen);
    study.authorNotes = saved.at("author_notes").get<std::string>();
    // Today's reading may have asked a question that the earlier one did not.
    study.setPlan(study.plan().with("/read", study.input().choices));
}

}  // namespace

Json outlineOfWork(const Study& study) {
    Json rerun = Json::array();
    for (const Stage* stage : allStages()) {
        if (study.done(*stage) && saverOf(*stage) == nullptr) rerun.push_back(stage->name);
    }
    const auto* loaded = study.find<Loaded>();
    return {{"version", savedWorkVersion},
            {"plan", study.plan().json()},
            {"freeze", study.frozen() ? study.frozen()->content : Json()},
            {"key_open", study.keyOpen()},
            {"exposure", {{"columns", study.exposure.shown}, {"key", study.exposure.keyWasShown}}},
            {"author_notes", study.authorNotes},
            {"counts", loaded != nullptr ? Json(loaded->digest) : Json()},
            {"rerun", rerun},
            {"stages", Json::object()}};
}

std::vector<const Stage*> savedStages(const Study& study) {
    std::vector<const Stage*> stages = allStages();
    std::erase_if(stages, [&](const Stage* stage) { return !study.done(*stage) || saverOf(*stage) == nullptr; });
    return stages;
}

Json savedWork(const Study& study) {
    Json saved = outlineOfWork(study);
    for (const Stage* stage : savedStages(study)) {
        saved["stages"][std::string(stage->name)] = saverOf(*stage)->write(study);
    }
    return saved;
}

Restored restoreWork(Study& study, Json saved, const Task& task) try {
    Study restored = study;
    restoreOutline(restored, saved);
    Restored outcome = Restored::asSaved;
    if (!saved.at("counts").is_null()) {
        finishStage(restored, Loaded::stage, task.part(0, 0.5));
        if (countsHaveChanged(restored, saved)) outcome = Restored::onOtherCounts;
    }
    if (outcome == Restored::onOtherCounts) {
        carryOverWork(restored, saved, task.quiet());
    } else {
        // Version 1 knows its kept cells by their components alone.
        Json& stages = saved.at("stages");
        if (saved.at("version") == 1 && !stages.contains("pca") && !stages.contains("pca_raw")) {
            for (const char* stage : {"icim", "genes"}) stages.erase(stage);
        }
        restoreStages(restored, saved, task.part(0.5, 1));
    }
    // A key must not open under the hash of other groups.
    if (restored.frozen() && !restored.keyOpen() && departsFrom(*restored.freezeRecord(), restored))
        refuseSavedWork("partitions");
    study = std::move(restored);
    return outcome;
} catch (const Json::exception&) {
    refuseSavedWork("outline");
}

}  // namespace cellproof
