#include <fstream>

#include "export/work/work.hpp"
#include "model/presentation.hpp"
#include "session/commands.hpp"
#include "study/unsealed.hpp"

namespace cellproof {
namespace {

// Saved work in pieces, so that the page stores each stage once.

Json autosaveHead(const Study& study, const Source& /*open*/) {
    const Input& input = Unsealed::input(study);
    Json paths = Json::array();
    for (const InputFile& file : input.files) paths.push_back(file.path);
    Json sheets = Json::array();
    for (const AddedTable& table : input.tables) {
        paths.push_back(table.file.path);
        sheets.push_back(table.isSheet);
    }
    Json serials = Json::object();
    for (const Stage* stage : savedStages(study)) serials[stage->name] = study.resultOf(*stage)->serial;
    if (const auto* loaded = study.find<Loaded>()) serials["read"] = loaded->serial;
    for (const auto& [name, attachment] : savedAttachments(study)) serials[name] = attachment.serial;
    const std::string name = fromJson<model::Presentation>(study.presentation).name;
    Json opening = study.openedBy;
    opening["choices"] = input.choices;
    return {{"opening", opening},
            {"paths", paths},
            {"sheets", sheets},
            {"serials", serials},
            {"outline", outlineOfWork(study)},
            {"listing",
             {{"name", name.empty() ? input.name : name},
              {"simulated", input.simulated},
              {"cells", input.survey.cellIds.size()},
              {"plan", study.plan().at("/name")},
              {"complete", study.complete()},
              {"sealed", study.seal().closed()}}}};
}

std::size_t bytesInArrays(const Json& value) {
    if (value.is_binary()) return value.get_binary().size();
    std::size_t bytes = 0;
    if (value.is_structured()) {
        for (const Json& part : value) bytes += bytesInArrays(part);
    }
    return bytes;
}

std::vector<std::uint8_t> encodedRecord(const Json& record) {
    // Growing by doubling would take three times the room of a million cells' components.
    constexpr std::size_t otherFields = 1 << 20;
    std::vector<std::uint8_t> bytes;
    bytes.reserve(bytesInArrays(record) + otherFields);
    Json::to_cbor(record, bytes);
    return bytes;
}

Json readStageRecord(const Json& file) {
    std::ifstream stream(file.at("path").get<std::string>(), std::ios::binary);
    return Json::from_cbor(stream, true, true, Json::cbor_tag_handler_t::store);
}

Answer stageRecord(std::string_view serial, const Study& study, const Loaded* loaded) {
    if (loaded && serial == std::to_string(loaded->serial)) return encodedRecord(identitiesOfCells(study));
    for (const auto& [digest, attachment] : study.attachments) {
        if (serial == std::to_string(attachment.serial)) return encodedRecord(*attachment.record);
    }
    for (const Stage* stage : savedStages(study)) {
        if (serial == std::to_string(study.resultOf(*stage)->serial)) return encodedRecord(stage->write(study));
    }
    return NoAnswer::noSuchThing;
}

void restoreFromFiles(Study& study, const Json& command, const Task& task) try {
    const Json head = Json::parse(command.at("head").get<std::string>());
    const Json& files = command.at("files");
    std::size_t next = 0;

    Json opening = head.at("opening");
    if (opening.at("do") != "open" && opening.at("do") != "open_sample") refuseSavedWork("opening");
    if (opening.contains("files")) {
        for (Json& file : opening["files"]) file = files.at(next++);
    }
    if (command.contains("choices")) opening["choices"].update(command.at("choices"));
    study = Study(study.catalogue());
    applyCommand(study, opening, task.part(0, 0.3));
    for (const Json& isSheet : head.at("sheets")) {
        const Json& file = files.at(next++);
        Input input = Unsealed::input(study);
        joinAgain({{file.at("path"), file.at("name")}, isSheet.get<bool>()}, input, task.quiet());
        study.setAnnotatedInput(std::move(input));
    }

    Json saved = head.at("outline");
    for (; next < files.size(); ++next) {
        saved["stages"][files[next].at("name").get<std::string>()] = readStageRecord(files[next]);
    }
    opening["runs"] = restoreWork(study, std::move(saved), task.part(0.3, 1)) == Restored::onOtherCounts;
    opening["work"] = command.at("work");
    study.openedBy = std::move(opening);
} catch (const Json::exception&) {
    refuseSavedWork("records");
}

}  // namespace

void addAutosave(Catalogue& catalogue) {
    catalogue.query("saved/head", autosaveHead);
    catalogue.query("saved/stage/", stageRecord);
    catalogue.command("restore", {restoreFromFiles});
}

}  // namespace cellproof
