#include "study/saved_work.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "study/saved/fields.hpp"
#include "study/saved/outline.hpp"
#include "study/saved/savers.hpp"
#include "study/stages/loaded.hpp"

namespace cellproof {
namespace {

constexpr int savedWorkVersion = 1;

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
    const Json& records = saved.at("stages");
    // Reading takes longest, and few of the other stages take any time.
    const auto start = [&](std::size_t place) {
        return place == 0 ? 0 : 0.5 + 0.5 * static_cast<double>(place) / static_cast<double>(stages.size());
    };
    for (std::size_t place = 0; place < stages.size(); ++place) {
        const Stage& stage = *stages[place];
        const std::string name(stage.name);
        if (const Saver* saver = saverOf(stage); saver != nullptr && records.contains(name)) {
            study.store(stage, saver->read(study, records.at(name)), 0);
        } else {
            finishStage(study, stage, task.part(start(place), start(place + 1)));
        }
        if (&stage == &Loaded::stage && saved.at("counts") != study.get<Loaded>().digest) {
            throw InputError("The saved work belongs to other counts than those in " + study.input().name +
                             ". Open the original counts, and run the study again.");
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
    if (freeze && !keyOpen && freeze->plan.json() != study.plan().json()) refuseSavedWork("plan");
    study.restoreFreeze(std::move(freeze), keyOpen);
    study.authorNotes = saved.at("author_notes").get<std::string>();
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
            {"freeze", study.frozen() ? describeFreeze(*study.frozen()) : Json()},
            {"key_open", study.keyOpen()},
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

void restoreWork(Study& study, const Json& saved, const Task& task) {
    Study restored = study;
    try {
        restoreOutline(restored, saved);
        restoreStages(restored, saved, task);
    } catch (const Json::exception&) {
        refuseSavedWork("outline");
    }
    // Other groups must not pass under the hash that was frozen.
    if (restored.frozen() && !restored.exploratory() && restored.complete() &&
        freezeOf(restored).record.partitions != restored.freezeRecord()->partitions) {
        refuseSavedWork("partitions");
    }
    study = std::move(restored);
}

}  // namespace cellproof
