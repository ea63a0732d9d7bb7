#include "study/commands.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include "base/error.hpp"
#include "base/text.hpp"
#include "io/simulated_blood.hpp"
#include "io/simulated_neurons.hpp"
#include "study/design.hpp"
#include "study/group_edits.hpp"
#include "study/result/result_file.hpp"
#include "study/saved_work.hpp"
#include "study/selection_edits.hpp"
#include "study/stages/loaded.hpp"

namespace cellproof {
namespace {

InputFile fileFrom(const Json& file) {
    return {file.at("path"), file.at("name")};
}

/// The dropped files and folders, without what the folders hold.
std::string nameOfInput(const std::vector<InputFile>& files) {
    std::set<std::string> tops;
    for (const InputFile& file : files) tops.insert(file.name.substr(0, file.name.find('/')));
    return listOf(std::vector(tops.begin(), tops.end()), tops.size() > 3 ? 1 : 3);
}

void requireInput(const Study& study) {
    if (!study.hasInput()) throw InputError("Open a count matrix first.");
}

/// Whether a person chose the setting, rather than taking that of a built-in plan.
bool isOwn(const Plan& plan, std::string_view setting) {
    return std::ranges::none_of(Plan::builtInNames(), [&](const std::string& name) {
        return Plan::builtIn(name).at(setting) == plan.at(setting);
    });
}

Choices choicesOf(const Plan& plan) {
    return plan.at("/read").get<Choices>();
}

/// Adds the choices that came with a command.
Plan withChoices(const Plan& plan, const Json& command) {
    Json choices = plan.at("/read");
    choices.update(command.value("choices", Json::object()));
    return plan.with("/read", choices);
}

void open(Study& study, const Json& command, const Task& task) {
    std::vector<InputFile> files;
    for (const Json& file : command.at("files")) files.push_back(fileFrom(file));
    // What was set for other cells, such as a told k or a sample size, must not carry over unseen.
    if (study.hasInput()) study = Study();
    study.setPlan(withChoices(study.plan(), command));
    const Choices choices = choicesOf(study.plan());
    study.setInput(
        {.name = nameOfInput(files), .survey = surveyInput(files, task, choices), .files = files, .choices = choices});
    if (isResult(study.input())) return reopenResult(study, task);
    study.setPlan(withGuessedDesign(study.plan(), study.survey(), 0, true));
}

void openSample(Study& study, const Json& command, const Task& /*task*/) {
    const std::string name = command.value("name", "blood");
    const bool neurons = name == "neurons";
    if (!neurons && name != "blood") throw InputError("There is no sample “" + name + "”. Choose blood or neurons.");
    study = Study();
    study.setPlan(Plan::builtIn(neurons ? "icim" : "zheng"));
    study.setInput(neurons ? Input{"Simulated neuron sample", true, simulatedNeurons()}
                           : Input{"Simulated blood sample", true, simulatedBlood()});
}

void changePlan(Study& study, Plan plan) {
    const std::vector<std::string> known = study.keys().refusals;
    study.setPlan(std::move(plan));
    // Keys that a person asks for are refused, whereas those of a built-in plan are only noted as not fitting.
    for (const std::string& refusal : study.keys().refusals) {
        if (std::ranges::count(known, refusal) == 0) throw InputError(refusal);
    }
}

void useKey(Study& study, const Json& command, const Task& /*task*/) {
    requireInput(study);
    Json keys = Json::array();
    if (const Json& column = command.at("column"); !column.is_null()) {
        keys.push_back({{"name", column}, {"column", column}});
    }
    study.setPlan(study.plan().with("/keys", keys));
    if (!study.keys().refusals.empty()) throw InputError(study.keys().refusals.front());
}

/// A guess must not undo finished work or a freeze.
void takeTable(Study& study, Input input, AddedTable table) {
    const std::size_t firstNew = study.survey().annotations.size();
    input.tables.push_back(std::move(table));
    study.setAnnotatedInput(std::move(input));
    if (!study.frozen())
        study.setPlan(withGuessedDesign(study.plan(), study.survey(), firstNew, !study.done(Loaded::stage)));
}

void addLabels(Study& study, const Json& command, const Task& task) {
    requireInput(study);
    const InputFile file = fileFrom(command.at("file"));
    Input input = study.input();
    const std::vector<std::string> columns = addLabelTable(file, input.survey, task);
    const auto fit = std::ranges::find_if(
        columns, [&](const std::string& column) { return whyNoKey(columnNamed(input.survey, column)).empty(); });
    takeTable(study, std::move(input), {file, columns.empty()});
    if (columns.empty()) return;
    try {
        useKey(study, {{"column", fit == columns.end() ? columns.at(0) : *fit}}, task);
    } catch (const InputError& refusal) {
        throw InputError(file.name + ": " + refusal.what() + " Give a table with a column of group names.");
    }
}

void addSheet(Study& study, const Json& command, const Task& task) {
    requireInput(study);
    const InputFile file = fileFrom(command.at("file"));
    Input input = study.input();
    addSampleSheet(file, input.survey, task);
    takeTable(study, std::move(input), {file, true});
}

Plan planFromFile(const std::string& name, const std::string& text) {
    Json given = parseJson(text, name);
    try {
        if (given.is_object()) {
            given.emplace("name", name);
            given.emplace("description", "");
        }
        return Plan(given);
    } catch (const InputError& refusal) {
        throw InputError(name + ": " + refusal.what());
    }
}

void choosePlan(Study& study, const Json& command, const Task& /*task*/) {
    const Plan& old = study.plan();
    const std::string name = command.at("name");
    Plan plan = command.contains("text") ? planFromFile(name, command.at("text")) : Plan::builtIn(name);
    // What a person entered stays, unless the new plan has its own.
    for (const char* setting :
         {"/read", "/cells", "/keys", "/predictions", "/names/own", "/names/own_panel", "/selections", "/comparison",
          "/groups", "/design", "/conditions/column", "/conditions/control", "/conditions/treated"}) {
        if (isOwn(old, setting) && !isOwn(plan, setting)) plan = plan.with(setting, old.at(setting));
    }
    // A donor would overrule the new plan's own replicates.
    if (!isOwn(plan, "/conditions/donor") && !isOwn(plan, "/conditions/replicate")) {
        for (const char* setting : {"/conditions/donor", "/conditions/replicate"})
            plan = plan.with(setting, old.at(setting));
    }
    // A plan that was saved with other files may name a column that these lack.
    if (study.hasInput() && sampleSource(study.survey(), plan) == nullptr)
        plan = plan.with("/design", old.at("/design"));
    study.setPlan(std::move(plan));
}

void set(Study& study, const Json& command, const Task& /*task*/) {
    const Plan plan = study.plan().with(command.at("setting"), command.at("value"));
    if (study.hasInput() && plan.at("/design") != study.plan().at("/design")) requireSampleSource(study.survey(), plan);
    changePlan(study, plan);
}

void removeItem(Study& study, const Json& command, const Task& /*task*/) {
    const std::string setting = command.at("setting");
    Json list = study.plan().at(setting);
    list.erase(command.at("index").get<std::size_t>());
    changePlan(study, study.plan().with(setting, list));
}

void checkFreeze(Study& study, const Json& command, const Task& /*task*/) {
    requireInput(study);
    study.checkedFreeze = readFreeze(command.at("name"), command.at("text"));
}

void useCheckedPlan(Study& study, const Json& /*command*/, const Task& /*task*/) {
    if (!study.checkedFreeze) throw InputError("Choose a freeze record first.");
    study.setPlan(study.checkedFreeze->plan);
}

}  // namespace

bool readsFiles(const Json& command) {
    return command.contains("file") || command.contains("files");
}

bool mustReadAgain(const Study& study) {
    return study.hasInput() && choicesOf(study.plan()) != study.input().choices;
}

void readAgain(Study& study, const Json& command, const Task& task) {
    study.setPlan(withChoices(study.plan(), command));
    const Input& old = study.input();
    if (old.simulated) throw InputError("The simulated sample is not read from files, so it takes no reading choices.");
    if (isResult(old)) refuseReadingChoices(old.name);
    const Choices choices = choicesOf(study.plan());
    Input input{old.name, false, surveyInput(old.files, task, choices), old.files, {}, choices};
    input.survey.sampleOf = samplesOfCells(input.survey, study.plan());
    for (const AddedTable& table : old.tables) joinAgain(table, input, task.quiet());
    study.setRereadInput(std::move(input));
}

void joinAgain(const AddedTable& table, Input& input, const Task& task) {
    input.tables.push_back(table);
    try {
        if (table.isSheet) {
            addSampleSheet(table.file, input.survey, task);
        } else {
            addLabelTable(table.file, input.survey, task);
        }
    } catch (const InputError& refusal) {
        input.survey.notes.push_back(std::string("Not used while the files are read this way: ") + refusal.what());
    }
}

void applyCommand(Study& study, const Json& command, const Task& task) {
    using Handler = void (*)(Study&, const Json&, const Task&);
    static const std::map<std::string, Handler> handlers{
        {"open", open},
        {"open_sample", openSample},
        {"add_labels", addLabels},
        {"add_sheet", addSheet},
        {"use_key", useKey},
        {"choose_plan", choosePlan},
        {"set", set},
        {"remove", removeItem},
        {"select", selectCellsByRule},
        {"rename_selection", renameSelection},
        {"remove_selection", removeSelection},
        {"edit_groups", editGroups},
        {"freeze", [](Study& study, const Json&, const Task&) { study.freeze(); }},
        {"check_freeze", checkFreeze},
        {"use_checked_plan", useCheckedPlan},
        {"open_key", [](Study& study, const Json&, const Task&) { study.openKey(); }},
        {"set_notes", [](Study& study, const Json& given, const Task&) { study.authorNotes = given.at("text"); }},
        {"write_result", writeResult},
        {"restore", restoreFromFiles},
        {"close", [](Study& study, const Json&, const Task&) { study = Study(); }},
    };
    const auto handler = handlers.find(command.at("do"));
    if (handler == handlers.end()) throw InputError("There is no command " + jsonText(command.at("do")) + ".");
    handler->second(study, command, task);
}

}  // namespace cellproof
