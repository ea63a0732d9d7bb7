// Saved work in pieces, so that the page stores each stage once. docs/saved-work.md lists the queries and the command.
#include <fstream>
#include <iterator>

#include "base/error.hpp"
#include "study/commands.hpp"
#include "study/queries.hpp"
#include "study/saved/changed_counts.hpp"
#include "study/saved/fields.hpp"
#include "study/saved/outline.hpp"
#include "study/saved/savers.hpp"
#include "study/saved_work.hpp"
#include "study/stages/loaded.hpp"

namespace cellproof {
namespace {

Json autosaveHead(const Study& study) {
    const Input& input = study.input();
    Json paths = Json::array();
    for (const InputFile& file : input.files) paths.push_back(file.path);
    Json sheets = Json::array();
    for (const AddedTable& table : input.tables) {
        paths.push_back(table.file.path);
        sheets.push_back(table.isSheet);
    }
    Json serials = Json::object();
    for (const Stage* stage : savedStages(study)) serials[std::string(stage->name)] = study.serialOf(*stage);
    if (study.done(Loaded::stage)) serials["read"] = study.serialOf(Loaded::stage);
    Json opening = study.openedBy;
    opening["choices"] = input.choices;
    return {{"opening", opening},
            {"paths", paths},
            {"sheets", sheets},
            {"serials", serials},
            {"outline", outlineOfWork(study)},
            {"listing",
             {{"name", input.name},
              {"simulated", input.simulated},
              {"cells", input.survey.cellIds.size()},
              {"plan", study.plan().at("/name")},
              {"complete", study.complete()},
              {"sealed", study.sealed()}}}};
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
    const std::vector<std::uint8_t> bytes(std::istreambuf_iterator<char>(stream), {});
    return Json::from_cbor(bytes, true, true, Json::cbor_tag_handler_t::store);
}

}  // namespace

Answer answerSavedQuery(const Study& study, std::string_view query) {
    if (query == "saved/head") return jsonText(autosaveHead(study));
    const auto serial = after("saved/stage/", query);
    if (!serial) return {};
    if (study.done(Loaded::stage) && *serial == std::to_string(study.serialOf(Loaded::stage)))
        return encodedRecord(identitiesOfCells(study));
    for (const Stage* stage : savedStages(study)) {
        if (*serial == std::to_string(study.serialOf(*stage))) return encodedRecord(saverOf(*stage)->write(study));
    }
    return {};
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
    study = Study();
    applyCommand(study, opening, task.part(0, 0.3));
    for (const Json& isSheet : head.at("sheets")) {
        const Json& file = files.at(next++);
        Input input = study.input();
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

}  // namespace cellproof
