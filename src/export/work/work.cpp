#include "export/work/work.hpp"

#include "model/presentation.hpp"
#include "study/unsealed.hpp"

namespace cellproof {
namespace {

constexpr int savedWorkVersion = 3;
const std::string attachmentPrefix = "attachment_";

/// Those that were done, and those that they need.
void restoreStages(Study& study, const Json& saved, const Task& task) {
    const Json& records = saved.at("stages");
    const Texts rerun = saved.at("rerun");
    const auto restore = [&](const Stage& stage, const Task& part) {
        if (stage.read && records.contains(stage.name)) {
            study.store(stage, stage.read(study, records.at(stage.name), part));
        } else if (ResultPointer result =
                       stage.recover && saved.at("version") == 1 ? stage.recover(study, saved, part) : nullptr) {
            study.store(stage, std::move(result));
        }
        study.finish(stage, part);
    };
    const double share = 1 / static_cast<double>(study.catalogue().stages().size());
    for (double end = 0; const Stage& goal : study.catalogue().stages()) {
        end += share;
        if (!records.contains(goal.name) && std::ranges::count(rerun, goal.name) == 0) continue;
        // One result can decide whether another stage is wanted.
        while (!study.missing(&goal).empty()) restore(*study.missing(&goal).front(), task.part(end - share, end));
    }
    // A finished study stays finished when a later release adds a quick stage.
    const std::vector<const Stage*> rest = study.missing();
    if (std::ranges::any_of(rest, [](const Stage* stage) { return stage->read && !stage->quick; })) return;
    for (const Stage* stage : rest) study.finish(*stage, task.quiet());
}

void restoreOutline(Study& study, const Json& saved) {
    if (saved.at("version").get<int>() > savedWorkVersion) {
        throw InputError("This work was saved by a newer Cellproof. Open it in that version.");
    }
    std::optional<Freeze> freeze;
    if (!saved.at("freeze").is_null()) freeze = readFreeze("The saved freeze record", saved.at("freeze"), study);
    const bool keyOpen = saved.at("key_open").get<bool>();
    if (keyOpen && !freeze) refuseSavedWork("freeze");
    study.setPlan(study.plan().fromStored(saved.at("plan")));
    const Json exposure = saved.value("exposure", Json::object());
    study.exposure.shown = study.exposure.onceSealed = exposure.value("columns", std::set<std::string>());
    study.exposure.keyWasShown = exposure.value("key", false);
    if (freeze && !keyOpen && freeze->plan.json() != study.plan().json()) refuseSavedWork("plan");
    study.restoreFreeze(std::move(freeze), keyOpen);
    study.authorNotes = saved.at("author_notes").get<std::string>();
    study.presentation = toJson(fromJson<model::Presentation>(saved.value("presentation", Json::object())));
    for (const auto& record : saved.at("stages").items()) {
        if (!record.key().starts_with(attachmentPrefix)) continue;
        study.attachments[record.key().substr(attachmentPrefix.size())] = {
            nextSerial(), std::make_shared<const Json>(record.value())};
    }
    // Today's reading may have asked a question that the earlier one did not.
    study.setPlan(study.plan().with("/read", Unsealed::input(study).choices));
}

}  // namespace

const Stage& readingStage(const Study& study) {
    return *study.catalogue().stagesGiving(typeid(Loaded)).front();
}

Json outlineOfWork(const Study& study) {
    Json rerun = Json::array();
    for (const Stage& stage : study.catalogue().stages()) {
        if (study.done(stage) && !stage.write) rerun.push_back(stage.name);
    }
    const auto* loaded = study.find<Loaded>();
    return {{"version", savedWorkVersion},
            {"plan", study.plan().json()},
            {"freeze", study.frozen() ? study.frozen()->content : Json()},
            {"key_open", study.keyOpen()},
            {"exposure", {{"columns", study.exposure.shown}, {"key", study.exposure.keyWasShown}}},
            {"author_notes", study.authorNotes},
            {"presentation", toJson(fromJson<model::Presentation>(study.presentation))},
            {"counts", loaded != nullptr ? Json(loaded->digest) : Json()},
            {"rerun", rerun},
            {"stages", Json::object()}};
}

std::vector<const Stage*> savedStages(const Study& study) {
    std::vector<const Stage*> stages;
    for (const Stage& stage : study.catalogue().stages()) {
        if (study.done(stage) && stage.write) stages.push_back(&stage);
    }
    return stages;
}

std::map<std::string, Attachment> savedAttachments(const Study& study) {
    std::map<std::string, Attachment> named;
    for (const auto& [digest, attachment] : study.attachments) {
        if (jsonText(study.plan().json()).find(digest) != std::string::npos)
            named[attachmentPrefix + digest] = attachment;
    }
    return named;
}

Json savedWork(const Study& study, const std::function<void(const std::string& name, Json& record)>& onRecord) {
    Json saved = outlineOfWork(study);
    const auto add = [&](const std::string& name, Json record) {
        if (onRecord) onRecord(name, record);
        saved["stages"][name] = std::move(record);
    };
    for (const Stage* stage : savedStages(study)) add(stage->name, stage->write(study));
    for (const auto& [name, attachment] : savedAttachments(study)) add(name, *attachment.record);
    return saved;
}

Restored restoreWork(Study& study, Json saved, const Task& task) try {
    Study restored = study;
    restoreOutline(restored, saved);
    SavedCheck check{saved.at("version"), saved.at("stages")};
    if (!saved.at("counts").is_null()) restored.finish(readingStage(restored), task.part(0, 0.5));
    const bool sameCounts = saved.at("counts").is_null() || saved.at("counts") == restored.get<Loaded>().digest;
    if (sameCounts) restored.fill(check);
    const Restored outcome = sameCounts && check.change.empty() ? Restored::asSaved : Restored::onOtherCounts;
    if (outcome == Restored::asSaved) {
        restoreStages(restored, saved, task.part(0.5, 1));
    } else {
        carryOverWork(restored, saved, check.change, task.quiet());
    }
    // A key must not open under the hash of other groups.
    if (restored.frozen() && !restored.keyOpen() && departsFrom(restored.frozen()->record, restored))
        refuseSavedWork("partitions");
    study = std::move(restored);
    return outcome;
} catch (const Json::exception&) {
    refuseSavedWork("outline");
}

}  // namespace cellproof
