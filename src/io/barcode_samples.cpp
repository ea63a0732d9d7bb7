#include "io/barcode_samples.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "base/select.hpp"
#include "io/column_roles.hpp"
#include "io/earlier_work.hpp"
#include "io/file_names.hpp"
#include "io/pooling.hpp"
#include "io/table_reader.hpp"

namespace cellproof {
namespace {

constexpr std::size_t fewestBarcodeBases = 8;

/// What stands before the first run of bases and after the last. Nothing if there is no run.
std::optional<std::pair<std::string_view, std::string_view>> aroundBases(std::string_view id) {
    std::optional<std::pair<std::string_view, std::string_view>> around;
    for (std::size_t start = id.find_first_of("ACGT"); start != std::string_view::npos;) {
        const std::size_t end = std::min(id.find_first_not_of("ACGTN", start), id.size());
        if (end - start >= fewestBarcodeBases) around = {around ? around->first : id.substr(0, start), id.substr(end)};
        start = id.find_first_of("ACGT", end);
    }
    return around;
}

/// Without the parts that all cells share, such as the "-1" of "-1_2". Empty if a cell has no barcode.
std::vector<std::string> tagsOfCells(std::span<const std::string> ids) {
    std::vector<std::string_view> before, after;
    for (const std::string& id : ids) {
        const auto around = aroundBases(id);
        if (!around) return {};
        before.push_back(around->first);
        after.push_back(around->second);
    }
    const auto varies = [](const auto& parts) { return std::ranges::count(parts, parts[0]) < std::ssize(parts); };
    const bool prefixed = varies(before), suffixed = varies(after);
    const bool merged = std::ranges::all_of(after, [](std::string_view end) {
        return end.size() > 3 && end.starts_with("-1") && withoutSeparators(end.substr(2, 1)).empty();
    });
    std::vector<std::string> tags;
    for (std::size_t cell = 0; cell < ids.size(); ++cell) {
        tags.push_back(withoutSeparators((prefixed ? withoutSeparators(before[cell]) : "") +
                                         std::string(suffixed ? after[cell].substr(merged ? 2 : 0) : "")));
    }
    return tags;
}

/// A few stray endings come from making repeated barcodes unique, and are no samples.
bool hasSecondSample(const Annotation& tags) {
    std::vector<int> sizes(tags.levels.size());
    for (const int level : tags.levelOf) {
        if (level != unassigned) ++sizes[level];
    }
    return std::ranges::max(sizes) < 0.95 * static_cast<double>(tags.levelOf.size());
}

/// Row N of the file describes the suffix N. The column of names comes first. Empty if the file does not fit.
std::vector<Annotation> aggregationColumns(const StoredFile& file, const Annotation& tags, const Task& task) {
    TableReader reader(file, task);
    const TableRow header = reader.next().value_or(TableRow());
    std::vector<TableRow> rows(tags.levels.size());
    for (int suffix = 1; std::optional<TableRow> row = reader.next(); ++suffix) {
        const auto level = std::ranges::find(tags.levels, std::to_string(suffix));
        if (level != tags.levels.end()) rows[level - tags.levels.begin()] = std::move(*row);
    }
    const auto names = std::ranges::find_if(
        header.fields, [](const std::string& title) { return isTitleOf(ColumnRole::sample, title); });
    std::vector<Annotation> columns;
    for (auto title = header.fields.begin(); names != header.fields.end() && title != header.fields.end(); ++title) {
        std::vector<std::string> texts;
        for (const TableRow& row : rows) texts.push_back(row[title - header.fields.begin()]);
        if (title == names && std::ranges::count(texts, "") > 0) return {};
        // The others are paths on the machine that ran Cell Ranger.
        if (title->empty() || title->ends_with("_h5") || title->ends_with("_outs")) continue;
        Annotation column = Annotation::fromTexts(title == names ? tags.name : *title, texts);
        column.levelOf = selectFrom(column.levelOf, tags.levelOf);
        columns.insert(title == names ? columns.begin() : columns.end(), std::move(column));
    }
    return columns;
}

}  // namespace

void addBarcodeSamples(std::span<const StoredFile> files, Survey& survey, const Task& task) {
    // A result has the column already, if its input had samples there.
    if (survey.samples.size() != 1 || (survey.earlier && survey.earlier->result)) return;
    const Annotation tags = Annotation::fromTexts(
        "barcode_sample", tagsOfCells(survey.barcodes.empty() ? survey.cellIds : survey.barcodes));
    if (!couldNameSamples(tags) || tags.cellsWithValue() < std::ssize(tags.levelOf) || !hasSecondSample(tags)) return;
    std::vector<Annotation> columns;
    for (const StoredFile& file : files) {
        const FileName name(file.name);
        if (name.stem != "aggregation" || name.extension != "csv" || !columns.empty()) continue;
        columns = aggregationColumns(file, tags, task);
        survey.notes.push_back(file.name + (columns.empty() ? " lacks a name for some barcode suffix, and is not used."
                                                            : " names the samples that the barcodes end with."));
        if (!columns.empty()) markAsRead(file, survey);
    }
    if (columns.empty()) columns = {tags};
    for (Annotation& column : columns) addAnnotation(std::move(column), survey);
}

}  // namespace cellproof
