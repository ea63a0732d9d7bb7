#include "io/sample_sheet.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <tuple>
#include <utility>

#include "base/error.hpp"
#include "base/text.hpp"
#include "io/column_roles.hpp"
#include "io/pooling.hpp"
#include "io/table_reader.hpp"

namespace cellproof {
namespace {

constexpr std::size_t mostSheetFields = 1'000'000;

std::vector<TableRow> readRows(const StoredFile& file, const Task& task) {
    std::vector<TableRow> rows;
    TableReader reader(file, task);
    std::size_t fields = 0;
    while (std::optional<TableRow> row = reader.next()) {
        fields += row->fields.size();
        if (fields > mostSheetFields) {
            throw InputError(file.name + " has over " + countOf(mostSheetFields, "field") +
                             ", too many for a sample sheet. Give each sample one row.");
        }
        rows.push_back(std::move(*row));
    }
    return rows;
}

/// Finds a sample by its name, or else by a spelling that differs in case and punctuation and fits no other.
class SampleIndex {
public:
    explicit SampleIndex(const std::vector<std::string>& names) {
        for (int sample = 0; sample < std::ssize(names); ++sample) {
            exact_[names[sample]] = sample;
            const auto [entry, isNew] = plain_.emplace(spelling(names[sample]), sample);
            if (!isNew) entry->second = unassigned;
        }
    }

    int find(const std::string& name) const {
        if (const auto found = exact_.find(name); found != exact_.end()) return found->second;
        const auto found = plain_.find(spelling(name));
        return found == plain_.end() ? unassigned : found->second;
    }

private:
    /// Punctuation is levelled but not dropped, because "1_11" is not "11_1".
    static std::string spelling(const std::string& name) {
        std::string text = lowerCase(name);
        std::ranges::replace_if(text, [](char letter) { return letter == '-' || letter == '.' || letter == ' '; }, '_');
        return text;
    }

    std::map<std::string, int> exact_;
    std::map<std::string, int> plain_;
};

/// The column that names the most samples.
std::optional<std::size_t> findNames(const std::vector<TableRow>& rows, const SampleIndex& index) {
    std::map<std::size_t, std::set<int>> found;
    for (const TableRow& row : rows) {
        for (std::size_t column = 0; column < row.fields.size(); ++column) {
            if (const int sample = index.find(row[column]); sample != unassigned) found[column].insert(sample);
        }
    }
    if (found.empty()) return std::nullopt;
    return std::ranges::max_element(found, {}, [](const auto& column) { return column.second.size(); })->first;
}

/// Removes the titles and any rows above them. A sheet without titles gives an empty row.
TableRow takeSheetHeader(std::vector<TableRow>& rows, const SampleIndex& index, std::size_t names) {
    const auto first =
        std::ranges::find_if(rows, [&](const TableRow& row) { return index.find(row[names]) != unassigned; });
    if (first == rows.begin()) return {};
    // A caption or headings may stand above the titles, and rows of samples that are not there below them.
    const auto fitAsTitles = [&](const TableRow& row) {
        const auto filled = std::ssize(row.fields) - std::ranges::count(row.fields, "");
        const bool isTitled = filled > 1 && (isTitleOf(ColumnRole::sample, row[names]) || isIdTitle(row[names]));
        const bool lacksTitle = row[names].empty() || row.fields.size() + 1 == first->fields.size();
        const bool mayBeSample = filled > 1 && !isTitled && !row[names].empty();
        const bool isCaption = row.fields.size() == 1 && std::next(&row) != &*first;
        return std::tuple(isTitled, !isCaption, filled + lacksTitle, mayBeSample ? -row.line : row.line);
    };
    const auto header = std::ranges::max_element(rows.begin(), first, {}, fitAsTitles);
    TableRow taken = *header;
    // R's write.table gives the row names no title.
    if (taken.fields.size() + 1 == first->fields.size() && !first->fields.back().empty())
        taken.fields.emplace(taken.fields.begin());
    rows.erase(rows.begin(), header + 1);
    return taken;
}

/// How many of the column's values the sheet names. Numbers alone could be any table's, so they need a fitting title.
std::size_t valuesNamed(const std::vector<TableRow>& rows, const Annotation& column) {
    const SampleIndex index(column.levels);
    const std::optional<std::size_t> names = findNames(rows, index);
    if (!names) return 0;
    std::set<int> named;
    bool certain = false;
    for (const TableRow& row : rows) {
        const std::string& field = row[*names];
        if (const int level = index.find(field); level != unassigned) {
            named.insert(level);
            certain |= field.find_first_not_of("0123456789") != std::string::npos;
        }
        certain |= field == column.name || isTitleOf(ColumnRole::sample, field);
    }
    return certain ? named.size() : 0;
}

/// What the sheet's rows stand for: the samples, the files, or the samples or donors that a column of the input names.
Annotation subjectsOfSheet(const std::vector<TableRow>& rows, const Survey& survey) {
    const Annotation files = filesOfCells(survey);
    std::vector<const Annotation*> candidates{&survey.sampleOf, &files};
    for (const ColumnRole role : {ColumnRole::sample, ColumnRole::donor, ColumnRole::batch, ColumnRole::run})
        std::ranges::copy(columnsWithRole(role, survey), std::back_inserter(candidates));
    return **std::ranges::max_element(candidates, {}, [&](const auto* column) { return valuesNamed(rows, *column); });
}

}  // namespace

void joinSampleSheet(const StoredFile& file, Survey& survey, const Task& task) {
    std::vector<TableRow> rows = readRows(file, task);
    const Annotation subjects = subjectsOfSheet(rows, survey);
    const std::vector<std::string>& samples = subjects.levels;
    const SampleIndex index(samples);
    const std::optional<std::size_t> names = findNames(rows, index);
    if (!names) {
        throw InputError(file.name + " names none of the samples. Give it a column that holds " + listOf(samples) +
                         ".");
    }
    const TableRow header = takeSheetHeader(rows, index, *names);

    std::vector<const TableRow*> rowOf(samples.size());
    std::vector<std::string> strangers;
    std::vector<std::string> respelled;
    std::size_t width = 0;
    for (const TableRow& row : rows) {
        const std::string& name = row[*names];
        const int sample = index.find(name);
        if (sample == unassigned) {
            strangers.push_back(excerpt(name));
            continue;
        }
        if (rowOf[sample] != nullptr && rowOf[sample]->fields != row.fields) {
            throw InputError(placeIn(file.name, row.line) + excerpt(name) + " is the same sample as on line " +
                             withCommas(rowOf[sample]->line) + ", but the rows differ. Keep one row a sample.");
        }
        if (name != samples[sample]) respelled.push_back(excerpt(name) + " as " + samples[sample]);
        rowOf[sample] = &row;
        width = std::max(width, row.fields.size());
    }

    std::vector<std::string> added;
    for (std::size_t column = 0; column < width; ++column) {
        const bool isRowNumber = column == 0 && !header.fields.empty() && header[0].empty();
        if (column == *names || isRowNumber) continue;
        std::vector<std::string> texts;
        for (const TableRow* row : rowOf)
            texts.push_back(row == nullptr || isMissingValue((*row)[column]) ? "" : (*row)[column]);
        Annotation annotation = Annotation::fromTexts(
            header[column].empty() ? "column " + std::to_string(column + 1) : header[column], texts);
        if (annotation.levels.empty()) continue;
        const std::vector<int> ofSubject = std::exchange(annotation.levelOf, subjects.levelOf);
        for (int& level : annotation.levelOf) level = level == unassigned ? level : ofSubject[level];
        added.push_back(addAnnotation(std::move(annotation), survey));
    }
    if (added.empty()) {
        throw InputError(file.name +
                         " says nothing about its samples. Add a column such as condition, donor or batch.");
    }

    std::vector<std::string> missing;
    for (std::size_t sample = 0; sample < samples.size(); ++sample) {
        if (rowOf[sample] == nullptr) missing.push_back(samples[sample]);
    }
    std::string note = "The sample sheet " + file.name + " matches " + withCommas(samples.size() - missing.size()) +
                       " of " + countOf(samples.size(), "sample") + ", and adds " + listOf(added) + ".";
    if (!respelled.empty()) note += " Ignoring case and punctuation, it reads " + listOf(respelled, 3) + ".";
    if (!missing.empty()) note += " Samples without a row: " + listOf(missing, 20) + ".";
    if (!strangers.empty()) note += " Rows without a sample: " + listOf(strangers, 20) + ".";
    if (std::ranges::count(survey.notes, note) == 0) survey.notes.push_back(note);
}

}  // namespace cellproof
