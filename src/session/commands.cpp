#include "session/commands.hpp"

#include "base/column_numbers.hpp"
#include "base/lists.hpp"
#include "base/measurement.hpp"
#include "export/result/result.hpp"
#include "io/simulated_blood.hpp"
#include "io/simulated_neurons.hpp"
#include "model/input_tables.hpp"
#include "model/presentation.hpp"
#include "study/design.hpp"
#include "study/plan_change.hpp"
#include "study/unsealed.hpp"

namespace cellproof {
namespace {

InputFile fileFrom(const Json& file) {
    return {file.at("path"), file.at("name")};
}

/// The dropped files and folders, without what the folders hold, or the words that all their names begin with.
std::string nameOfInput(const std::vector<InputFile>& files) {
    std::set<std::string> tops;
    for (const InputFile& file : files) tops.insert(file.name.substr(0, file.name.find('/')));
    if (tops.size() > 1) {
        const std::string& first = *tops.begin();
        const std::string shared(first.begin(), std::ranges::mismatch(first, *tops.rbegin()).in1);
        const std::size_t end = shared.find_last_of("_-. ");
        if (end != std::string::npos && end >= 3) return shared.substr(0, end);
    }
    return listOf(std::vector(tops.begin(), tops.end()), tops.size() > 3 ? 1 : 3);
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
    if (study.hasInput()) study = Study(study.catalogue());
    study.setPlan(withChoices(study.plan(), command));
    const Choices choices = choicesOf(study.plan());
    study.setInput(
        {.name = nameOfInput(files), .survey = surveyInput(files, task, choices), .files = files, .choices = choices});
    if (isResult(Unsealed::input(study))) return reopenResult(study, task);
    study.setPlan(withGuessedDesign(study.plan(), Unsealed::input(study).survey, 0, true));
}

void openSample(Study& study, const Json& command, const Task& /*task*/) {
    const std::string name = command.value("name", "blood");
    const bool neurons = name == "neurons";
    if (!neurons && name != "blood") throw InputError("There is no sample “" + name + "”. Choose blood or neurons.");
    study = Study(study.catalogue());
    study.setPlan(study.plan().builtIn(neurons ? "icim" : "zheng"));
    study.setInput(neurons ? Input{"Simulated neuron sample", true, simulatedNeurons()}
                           : Input{"Simulated blood sample", true, simulatedBlood()});
}

/// Lets the features refuse the plan, or follow it.
void proposePlan(Study& study, const Plan& plan, bool byHand) {
    const Plan before = study.plan();
    study.setPlan(plan);
    PlanChange change{before, plan, byHand};
    study.fill(change);
    study.setPlan(change.after);
}

void changePlan(Study& study, const Plan& plan) {
    const std::vector<std::string> known = study.seal().refusals();
    proposePlan(study, plan, true);
    // Keys that a person asks for are refused, whereas those of a built-in plan are only noted as not fitting.
    for (const std::string& refusal : study.seal().refusals()) {
        if (std::ranges::count(known, refusal) == 0) throw InputError(refusal);
    }
}

void useKey(Study& study, const Json& command, const Task& /*task*/) {
    requireInput(study);
    Json keys = Json::array();
    if (const Json& column = command.at("column"); !column.is_null()) {
        keys.push_back({{"name", column}, {"column", column}});
    }
    proposePlan(study, study.plan().with("/keys", keys), false);
    if (!study.seal().refusals().empty()) throw InputError(study.seal().refusals().front());
}

/// Such as names, edits and selections.
bool hasOwnLists(const Plan& plan) {
    for (const auto& [setting, rule] : plan.rules().items()) {
        if (rule.contains("personal") && plan.at(setting).is_array() && plan.isOwn(setting)) return true;
    }
    return false;
}

/// A guess must not undo a freeze, nor results unless they are made again and the user has built nothing on them.
void takeTable(Study& study, const Json& command, Input input, AddedTable table) {
    const bool mayRedo = command.value("run", Json()) == "auto" && !isResult(input) && !hasOwnLists(study.plan());
    const bool withSample = mayRedo || study.find<Loaded>() == nullptr;
    const std::size_t firstNew = Unsealed::input(study).survey.annotations.size();
    input.tables.push_back(std::move(table));
    study.setAnnotatedInput(std::move(input));
    if (!study.frozen())
        study.setPlan(withGuessedDesign(study.plan(), Unsealed::input(study).survey, firstNew, withSample));
}

/// Returns its columns, the likeliest key first. A sample sheet gives none.
Texts joinTable(Study& study, const Json& command, const Task& task) {
    requireInput(study);
    const InputFile file = fileFrom(command.at("file"));
    Input input = Unsealed::input(study);
    Texts columns = addLabelTable(file, input.survey, task);
    takeTable(study, command, std::move(input), {file, columns.empty()});
    return columns;
}

void addLabels(Study& study, const Json& command, const Task& task) {
    const Texts columns = joinTable(study, command, task);
    if (columns.empty()) return;
    const auto fit = std::ranges::find_if(columns, [&](const std::string& column) {
        return whyNoKey(*std::ranges::find(Unsealed::input(study).survey.annotations, column, &Annotation::name))
            .empty();
    });
    try {
        useKey(study, {{"column", fit == columns.end() ? columns.at(0) : *fit}}, task);
    } catch (const InputError& refusal) {
        throw InputError(fileFrom(command.at("file")).name + ": " + refusal.what() +
                         " Give a table with a column of group names.");
    }
}

void addSheet(Study& study, const Json& command, const Task& task) {
    requireInput(study);
    const InputFile file = fileFrom(command.at("file"));
    Input input = Unsealed::input(study);
    addSampleSheet(file, input.survey, task);
    takeTable(study, command, std::move(input), {file, true});
}

std::vector<model::InputColumn> describeInputColumns(const Study& study, const Source& /*open*/) {
    std::vector<model::InputColumn> columns;
    for (const Annotation* column : listedColumns(Unsealed::input(study).survey)) {
        if (column->name == "sample") continue;
        columns.push_back({column->name, holdsNumbers(*column),
                           column->measured ? column->measured->different() : static_cast<int>(column->levels.size()),
                           column->cellsWithValue(), study.seal().shownAsRead(column->name) == nullptr});
    }
    return columns;
}

Plan planFromFile(const Plan& other, const std::string& name, const std::string& text) {
    Json given = parseJson(text, name);
    try {
        if (given.is_object()) {
            given.emplace("name", name);
            given.emplace("description", "");
        }
        return other.from(given);
    } catch (const InputError& refusal) {
        throw InputError(name + ": " + refusal.what());
    }
}

/// A plan's keys stand in for a person's key of the same column, and their other keys follow.
Json keysUnder(const Plan& chosen, const Json& own) {
    Json keys = chosen.at("/keys");
    const auto planned = [&](const char* field, const Json& key) {
        return itemWith(chosen.at("/keys"), [&](const Json& other) { return other.at(field); }, key.at(field));
    };
    if (std::none_of(own.begin(), own.end(), [&](const Json& key) { return planned("column", key); })) return own;
    for (const Json& key : own) {
        if (!planned("name", key) && !(planned("column", key) && key.at("mapping").is_null())) keys.push_back(key);
    }
    return keys;
}

void choosePlan(Study& study, const Json& command, const Task& /*task*/) {
    const Plan& old = study.plan();
    const std::string name = command.at("name");
    const Plan chosen = command.contains("text") ? planFromFile(old, name, command.at("text")) : old.builtIn(name);
    Plan plan = chosen;
    for (const auto& [setting, rule] : old.rules().items()) {
        if (rule.contains("personal") && old.isOwn(setting) && !chosen.isOwn(setting) && !chosen.overrules(rule))
            plan = plan.with(setting, setting == "/keys" ? keysUnder(chosen, old.at(setting)) : old.at(setting));
    }
    // A plan that was saved with other files may name a column that these lack.
    if (study.hasInput() && sampleSource(Unsealed::input(study).survey, plan) == nullptr)
        plan = plan.with("/design", old.at("/design"));
    proposePlan(study, plan, false);
}

void set(Study& study, const Json& command, const Task& /*task*/) {
    const Plan plan = study.plan().with(command.at("setting"), command.at("value"));
    if (study.hasInput() && plan.at("/design") != study.plan().at("/design"))
        requireSampleSource(Unsealed::input(study).survey, plan);
    changePlan(study, plan);
}

void removeItem(Study& study, const Json& command, const Task& /*task*/) {
    const std::string setting = command.at("setting");
    Json list = study.plan().at(setting);
    list.erase(command.at("index").get<std::size_t>());
    changePlan(study, study.plan().with(setting, list));
}

void present(Study& study, const Json& command, const Task& /*task*/) {
    Json changed = study.presentation;
    changed.update(command.at("as"));
    study.presentation = toJson(fromJson<model::Presentation>(changed));
}

void checkFreeze(Study& study, const Json& command, const Task& /*task*/) {
    requireInput(study);
    study.checkedFreeze =
        readFreeze(command.at("name"), parseJson(command.at("text").get<std::string>(), command.at("name")), study);
}

void useCheckedPlan(Study& study, const Json& /*command*/, const Task& /*task*/) {
    if (!study.checkedFreeze) throw InputError("Choose a freeze record first.");
    study.setPlan(study.checkedFreeze->plan);
}

}  // namespace

void requireInput(const Study& study) {
    if (!study.hasInput()) throw InputError("Open a count matrix first.");
}

bool readsFiles(const Json& command) {
    return command.contains("file") || command.contains("files");
}

bool mustReadAgain(const Study& study) {
    return study.hasInput() && choicesOf(study.plan()) != Unsealed::input(study).choices;
}

void readAgain(Study& study, const Json& command, const Task& task) {
    study.setPlan(withChoices(study.plan(), command));
    const Input& old = Unsealed::input(study);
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
    const auto found = study.catalogue().commands().find(command.at("do"));
    if (found == study.catalogue().commands().end())
        throw InputError("There is no command " + jsonText(command.at("do")) + ".");
    found->second.apply(study, command, task);
}

void addCommands(Catalogue& catalogue) {
    catalogue.command("open", {open});
    catalogue.command("open_sample", {openSample});
    catalogue.command("add_table",
                      {[](Study& study, const Json& given, const Task& task) { joinTable(study, given, task); }});
    catalogue.command("add_labels", {addLabels});
    catalogue.command("add_sheet", {addSheet});
    catalogue.command("use_key", {useKey});
    catalogue.command("choose_plan", {choosePlan});
    catalogue.command("set", {set});
    catalogue.command("remove", {removeItem});
    catalogue.command("freeze", {[](Study& study, const Json&, const Task&) { study.freeze(); }});
    catalogue.command("check_freeze", {checkFreeze});
    catalogue.command("use_checked_plan", {useCheckedPlan});
    catalogue.command("open_key", {[](Study& study, const Json&, const Task&) { study.openKey(); }, true});
    catalogue.command("set_notes",
                      {[](Study& study, const Json& given, const Task&) { study.authorNotes = given.at("text"); }});
    catalogue.command("present", {present});
    catalogue.command("write_result", {.apply = writeResult, .writes = true});
    catalogue.command("write_seurat", {.apply = writeSeurat, .writes = true});
    catalogue.command("close", {[](Study& study, const Json&, const Task&) { study = Study(study.catalogue()); }});
    catalogue.query("input/columns", describeInputColumns);
    catalogue.query("files_read",
                    [](const Study& study, const Source& /*open*/) { return Unsealed::input(study).survey.filesRead; });
}

}  // namespace cellproof
