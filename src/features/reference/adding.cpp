#include "features/reference/reference.hpp"
#include "io/hdf5/file.hpp"
#include "io/sample_values.hpp"
#include "io/store/table.hpp"
#include "io/table_reader.hpp"

namespace cellproof {
namespace {

constexpr int mostReferenceLabels = 500;
constexpr int mostCellsOfLabel = 500;  // More would hardly change a mean.
const std::string labelsChoice = "reference-labels";

/// A result's own columns, such as `name`, are in its obs and not in its survey.
void addResultColumns(Survey& survey, const Task& task) {
    hdf5::readFile(*survey.earlier->result, hdf5::Length::trusted, task, [&](const store::Node& root) {
        const store::Table obs(root, "obs");
        const Texts ids = obs.column(obs.indexName({}));
        std::unordered_map<std::string_view, std::size_t> rowOf;
        for (std::size_t row = 0; row < ids.size(); ++row) rowOf.emplace(ids[row], row);
        for (const std::string& name : root.child("obs").childNames()) {
            Texts byRow, byCell;
            try {
                byRow = obs.column(name);
            } catch (const Fault&) {
                continue;
            }
            for (const std::string& id : survey.cellIds)
                byCell.push_back(rowOf.contains(id) && byRow.size() == ids.size() ? byRow[rowOf[id]] : "");
            std::erase_if(survey.annotations, [&](const Annotation& column) { return column.name == name; });
            survey.annotations.push_back(Annotation::fromTexts(name, byCell));
        }
    });
}

/// Without the cells that nobody could name.
Annotation namedCells(const Annotation& column) {
    const std::set<std::string> nameless{"unresolved", "unknown", "unassigned", "unlabeled", "unlabelled"};
    Texts levels = column.levels, texts;
    for (std::string& level : levels) {
        if (isMissingValue(level) || nameless.contains(lowerCase(level))) level.clear();
    }
    for (const int level : column.levelOf) texts.push_back(level == unassigned ? "" : levels[level]);
    return Annotation::fromTexts(column.name, texts);
}

bool couldLabelCells(const Annotation& column) {
    return column.levels.size() > 1 && column.levels.size() <= mostReferenceLabels;
}

/// The only column that could hold labels, or the only one that is titled so. Empty if there is no such one.
std::string obviousLabelColumn(const Texts& columns) {
    Texts titled;
    std::ranges::copy_if(columns, std::back_inserter(titled), [](const std::string& column) {
        const std::string title = plainTitle(column);
        const auto mentions = [&](const char* word) { return title.find(word) != std::string::npos; };
        return (mentions("celltype") || mentions("label") || mentions("annot") || mentions("ontologyclass")) &&
               !title.ends_with("id");
    });
    if (titled.size() == 1) return titled[0];
    using enum ColumnRole;
    const auto isItsRole = [&](ColumnRole role) { return isTitleOf(role, columns[0]); };
    const bool tellsDesign = std::ranges::any_of(std::array{sample, donor, batch, run, condition}, isItsRole);
    return columns.size() == 1 && !tellsDesign ? columns[0] : "";
}

/// `fromTable` has the columns of the label table, if one was given.
Annotation chooseLabels(const Survey& survey, const Texts& fromTable, const std::string& name, const Choices& choices) {
    std::vector<const Annotation*> columns;
    Guess guess{labelsChoice, "Labels of the reference"};
    for (const Annotation& column : survey.annotations) {
        if (fromTable.empty() || std::ranges::count(fromTable, column.name) > 0) columns.push_back(&column);
    }
    if (fromTable.empty()) columns.push_back(&survey.sampleOf);
    for (const Annotation* column : columns) {
        if (couldLabelCells(*column)) guess.options.push_back(column->name);
    }
    if (guess.options.empty()) {
        throw InputError(name + " has no column with 2 to " + countOf(mostReferenceLabels, "label") +
                         ". Give a table of its cells' labels with it (--" + labelsChoice + ").");
    }
    if (!fromTable.empty()) {
        guess.value = *std::ranges::find_first_of(fromTable, guess.options);
    } else {
        guess.value = survey.earlier && survey.earlier->result ? "name" : obviousLabelColumn(guess.options);
    }
    guess.reason = name + " does not say which of its columns holds the cell types.";
    std::vector<Guess> made;
    const auto chosen = std::ranges::find(columns, decide(guess, choices, made), &Annotation::name);
    Annotation labels = chosen == columns.end() ? Annotation() : namedCells(**chosen);
    if (couldLabelCells(labels)) return labels;
    throw InputError(name + " has fewer than two cell types in " + inQuotes(made[0].value) +
                     ". Name its cells, or choose another column (--" + labelsChoice + ").");
}

/// Ascending.
std::vector<int> cellsForProfiles(const Annotation& labels) {
    std::vector<int> cells, taken(labels.levels.size());
    for (const int cell : Random(Seed{}.stream("reference")).permutation(static_cast<int>(labels.levelOf.size()))) {
        if (labels.levelOf[cell] != unassigned && taken[labels.levelOf[cell]]++ < mostCellsOfLabel)
            cells.push_back(cell);
    }
    std::ranges::sort(cells);
    return cells;
}

}  // namespace

void addReferenceFiles(Study& study, const Json& command, const Task& task) {
    if (!study.hasInput()) throw InputError("Open a count matrix first.");
    const auto files = fromJson<std::vector<InputFile>>(command.at("files"));
    if (files.empty()) throw InputError("Choose the files of the reference.");
    const auto choices = command.value("choices", Choices());
    Choices reading = choices;
    reading.erase(labelsChoice);
    Survey survey = surveyInput(files, task.part(0, 0.4), reading);
    if (survey.earlier && survey.earlier->result) addResultColumns(survey, task.quiet());
    Texts fromTable;
    if (command.contains("labels"))
        fromTable = addLabelTable(fromJson<InputFile>(command.at("labels")), survey, task.quiet());

    const std::string& source = survey.filesRead.at(0);
    const auto first = std::ranges::find(files, source, &InputFile::path);
    Reference reference{(first == files.end() ? files[0] : *first).name};
    reference.name = reference.name.substr(0, reference.name.find('/'));
    const Annotation labels = chooseLabels(survey, fromTable, reference.name, choices);
    reference.column = labels.name;
    reference.cells = labels.cellsWithValue();
    reference.labels = labels.levels;
    reference.genes = survey.genes;
    const SharedGenes shared = shareGenes(reference, study.source());

    const std::vector<int> cells = cellsForProfiles(labels);
    CountMatrix counts = readCounts(survey, cells, task.part(0.4, 0.8));
    if (survey.values == ValueKind::logged) counts = withoutLogarithm(counts, survey.logBase, task.quiet());
    reference.profiles = profileLabels(counts, selectFrom(labels.levelOf, cells), task.part(0.8, 1));
    if (reference.profiles.count() < 2)
        throw InputError(reference.name + " has counts for fewer than two of its labels. Use another reference.");
    reference.fingerprints = fingerprintsOf(counts, shared.ofReference);

    const std::string digest = reference.digest();
    study.attachments[digest] = {nextSerial(), std::make_shared<const Json>(reference.record(study))};
    study.setPlan(study.plan().with("/names/reference", digest));
}

}  // namespace cellproof
