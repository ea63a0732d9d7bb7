#include "io/label_table.hpp"

#include <algorithm>
#include <ranges>
#include <set>
#include <tuple>
#include <unordered_set>
#include <utility>

#include "base/column_numbers.hpp"
#include "base/error.hpp"
#include "base/text.hpp"
#include "io/cell_index.hpp"
#include "io/limits.hpp"
#include "io/merged_ids.hpp"
#include "io/pooling.hpp"
#include "io/table_reader.hpp"
#include "io/tables/name_patterns.hpp"

namespace cellproof {
namespace {

struct LabelTable {
    std::string name;
    TableRow header;
    std::vector<TableRow> rows;
    std::size_t width = 0;
    std::size_t idColumn = 0;
    IdMatch match = IdMatch::Exact;
    std::vector<std::string> readings;  // Of the tags, if the ids are those of a merged object.
};

LabelTable readTable(const StoredFile& file, const Task& task) {
    LabelTable table{file.name};
    TableReader reader(file, task);
    while (std::optional<TableRow> row = reader.next()) {
        table.width = std::max(table.width, row->fields.size());
        if (table.width > limits::columns.most) {
            throw InputError(placeIn(file.name, row->line) + "a label table has at most " +
                             countOf(limits::columns.most, "column") +
                             ". Give each cell a row, with its id and its labels.");
        }
        table.rows.push_back(std::move(*row));
    }
    if (table.width < 2) {
        throw InputError(file.name + (table.rows.empty() ? " is empty" : " has only one column") +
                         ". A label table needs a column of cell ids and a column of labels.");
    }
    return table;
}

std::size_t cellsFound(const LabelTable& table, const CellIndex& index) {
    std::unordered_set<int> cells;
    for (const TableRow& row : table.rows) {
        if (const int cell = index.find(row[table.idColumn]); cell >= 0) cells.insert(cell);
    }
    return cells.size();
}

/// Chooses the column and the kind of match that find the most different cells, and returns their index.
CellIndex findIds(LabelTable& table, const Survey& survey, const Task& task) {
    std::optional<CellIndex> best;
    std::size_t mostFound = 0;
    for (const IdMatch match : idMatches) {
        // All rows but a header, or all cells: a looser match cannot do better.
        const bool hasHeader = best && best->find(table.rows[0][table.idColumn]) == unassigned;
        if (mostFound >= std::min(table.rows.size() - hasHeader, survey.cellIds.size())) break;
        CellIndex index(survey, match);
        const std::size_t before = mostFound;
        for (std::size_t column = 0; column < table.width; ++column) {
            task.quiet().report(0);
            std::unordered_set<std::string_view> found;
            for (const TableRow& row : table.rows) {
                if (index.find(row[column]) != unassigned) found.insert(row[column]);
            }
            if (found.size() <= mostFound) continue;
            mostFound = found.size();
            table.idColumn = column;
            table.match = match;
        }
        if (mostFound > before) best = std::move(index);
    }
    const std::size_t found = best ? cellsFound(table, *best) : 0;
    if (found < std::min(table.rows.size() - 1, survey.cellIds.size())) {
        MergedIds merged = matchMergedIds(table.rows, table.width, survey, task.quiet());
        // Barcodes that all have the same tag say nothing about which of two cells is meant.
        const auto isAmbiguous = [&](const TableRow& row) {
            return best && best->find(row[table.idColumn]) == CellIndex::ambiguous;
        };
        if (merged.cellOf.size() > found &&
            (merged.readings.size() > 1 || std::ranges::none_of(table.rows, isAmbiguous))) {
            table.idColumn = merged.idColumn;
            table.match = IdMatch::Exact;
            table.readings = std::move(merged.readings);
            return CellIndex(std::move(merged.cellOf));
        }
    }
    if (best) return std::move(*best);
    throw InputError(table.name + " matches none of the " + countOf(survey.cellIds.size(), "cell") +
                     ": its last row starts with " + excerpt(table.rows.back()[0]) + ", and cells have ids such as " +
                     excerpt(survey.cellIds[0]) + ". Use the table of this data set, with a column of its barcodes" +
                     (survey.samples.size() > 1 ? " and a column \"sample\"." : "."));
}

/// Removes the rows before the data, and keeps the one that titles the columns.
void takeHeader(LabelTable& table, const CellIndex& index) {
    auto& rows = table.rows;
    const auto isCell = [&](const TableRow& row) { return index.find(row[table.idColumn]) != unassigned; };
    const auto firstCell = std::ranges::find_if(rows, isCell);

    // Rows of cells that the matrix lacks may come first. They give themselves away by a label that recurs.
    std::set<std::pair<std::size_t, std::string_view>> values;
    for (const TableRow& row :
         std::span(firstCell, rows.end()).first(std::min<std::size_t>(rows.end() - firstCell, 1000))) {
        for (std::size_t column = 0; column < row.fields.size(); ++column) {
            if (isCell(row) && !row[column].empty()) values.emplace(column, row[column]);
        }
    }
    const auto hasIdTitle = [&](const TableRow& row) {
        return row.fields.size() > 1 && (isIdTitle(row[table.idColumn]) ||
                                         (row[table.idColumn].empty() && !row[firstCell->fields.size() - 1].empty()));
    };
    const auto isData = [&](const TableRow& row) {
        for (std::size_t column = 0; column < row.fields.size(); ++column) {
            if (values.contains({column, row[column]})) return !hasIdTitle(row);
        }
        return false;
    };
    const auto firstData = std::find_if(rows.begin(), firstCell, isData);
    if (firstData == rows.begin()) return;
    auto header = std::find_if(rows.begin(), firstData, hasIdTitle);
    if (header == firstData) --header;
    // Headings over groups of columns may stand above the titles.
    const auto gaps = [&](const TableRow& row) {
        int count = 0;
        for (std::size_t column = 0; column < table.width; ++column)
            count += column != table.idColumn && row[column].empty();
        return count;
    };
    const auto top = header;
    for (auto next = header + 1; next != firstData && !looksLikeCell((*next)[table.idColumn]); header = next++) {
        // pandas writes the title of the ids on a row of its own, below the others.
        const bool titlesIdsAlone = gaps(*next) + 1 == static_cast<int>(table.width);
        const bool fitsBetter = isIdTitle((*next)[table.idColumn]) || gaps(*next) < gaps(*header) ||
                                (hasIdTitle(*next) && (*header)[table.idColumn].empty());
        if (titlesIdsAlone || !fitsBetter) break;
    }

    table.header = *header;
    // A cell that is merged over both rows has its text in the upper one.
    for (std::size_t column = 0; column < table.header.fields.size(); ++column) {
        if (table.header[column].empty()) table.header.fields[column] = (*top)[column];
    }
    // R's write.table gives the row names no title.
    const std::size_t titles = header->fields.size();
    const auto isLonger = [&](const TableRow& row) { return row.fields.size() == titles + 1; };
    if (std::all_of(firstCell, rows.end(), isLonger) &&
        std::any_of(firstCell, rows.end(), [&](const TableRow& row) { return !row[titles].empty(); })) {
        table.header.fields.emplace(table.header.fields.begin());
    }
    rows.erase(rows.begin(), header + 1);
}

void checkWidths(const LabelTable& table, const CellIndex& index) {
    const std::size_t titles = table.header.fields.size();
    if (titles == 0) return;
    for (const TableRow& row : table.rows) {
        if (row.fields.size() <= titles || index.find(row[table.idColumn]) == unassigned) continue;
        if (std::all_of(row.fields.begin() + titles, row.fields.end(), isMissingValue)) continue;
        throw InputError(placeIn(table.name, row.line) + "there are " + countOf(row.fields.size(), "field") +
                         " under " + countOf(titles, "title") +
                         ". Put quotation marks around labels that hold the separator.");
    }
}

struct Join {
    std::vector<const TableRow*> rowOfCell;
    int cells = 0;
    int rowsWithoutCell = 0;
    std::string conflict;  // Why the join is not one-to-one.
    std::optional<std::size_t> sampleColumn;
};

bool disagree(const TableRow& a, const TableRow& b, const LabelTable& table) {
    // An untitled first column beside the ids holds row numbers.
    for (std::size_t column = table.header[0].empty() && table.idColumn > 0; column < table.width; ++column) {
        if (a[column] != b[column]) return true;
    }
    return false;
}

Join joinRows(const LabelTable& table, const CellIndex& index, const Survey& survey,
              std::optional<std::size_t> sampleColumn) {
    Join join{.rowOfCell = std::vector<const TableRow*>(survey.cellIds.size()), .sampleColumn = sampleColumn};
    for (const TableRow& row : table.rows) {
        const std::string& id = row[table.idColumn];
        const int cell = index.find(id, sampleColumn ? row[*sampleColumn] : "");
        if (cell == unassigned) {
            ++join.rowsWithoutCell;
        } else if (cell != CellIndex::ambiguous && join.rowOfCell[cell] == nullptr) {
            join.rowOfCell[cell] = &row;
            ++join.cells;
        } else if (!join.conflict.empty()) {
            continue;
        } else if (cell == CellIndex::ambiguous) {
            join.conflict = placeIn(table.name, row.line) + excerpt(id) +
                            " fits more than one cell. Write whole barcodes, with their suffix, and add a column "
                            "\"sample\" that holds " +
                            listOf(survey.sampleOf.levels, 3) + ".";
        } else if (disagree(row, *join.rowOfCell[cell], table)) {
            join.conflict = placeIn(table.name, row.line) + excerpt(id) + " is the same cell as on line " +
                            withCommas(join.rowOfCell[cell]->line) + ", but the rows differ. Keep one row a cell.";
        }
    }
    return join;
}

/// Joins by id and sample if a column is titled as the sample, or if one settles every doubt of a join by id.
Join bestJoin(const LabelTable& table, const CellIndex& index, const Survey& survey) {
    Join byId = joinRows(table, index, survey, std::nullopt);
    for (std::size_t column = 0; column < table.width && table.readings.empty(); ++column) {
        const std::string title = plainTitle(table.header[column]);
        const bool isTitled = title == "sample" || title == "sampleid" || title == "samplename" || title == "origident";
        if (column == table.idColumn || (!isTitled && byId.conflict.empty())) continue;
        Join bySample = joinRows(table, index, survey, column);
        const bool losesNone = bySample.rowsWithoutCell == byId.rowsWithoutCell;
        if (bySample.cells > 0 && bySample.conflict.empty() && (isTitled || losesNone)) return bySample;
    }
    if (!byId.conflict.empty()) throw InputError(byId.conflict);
    return byId;
}

/// Greater for a column that is likelier to hold cell types.
auto likelihood(const Annotation& column) {
    const std::string title = plainTitle(column.name);
    const auto mentions = [&](std::initializer_list<std::string_view> words) {
        return std::ranges::any_of(words, [&](auto word) { return title.find(word) != std::string::npos; });
    };
    const bool isText = std::ranges::any_of(column.levels, [](const std::string& level) {
        return level.find_first_not_of("0123456789.,+-eE") != std::string::npos;
    });
    const int levels = static_cast<int>(column.levels.size());
    return std::tuple(levels > 1 && levels <= std::max(20, column.cellsWithValue() / 2),
                      !mentions({"sample", "batch", "donor", "origident", "barcode", "score"}),
                      mentions({"celltype", "label", "annot"}),
                      mentions({"type", "class", "cluster", "ident", "population"}), isText);
}

/// Measurements with decimal commas get points. Few values may be labels, and 1,234 alone may be thousands.
Annotation withDecimalPoints(Annotation column, const std::vector<std::string>& written) {
    constexpr std::size_t mostLabels = 40;
    const auto hasFraction = [](const std::string& level) {
        const std::size_t comma = level.find(',');
        return comma != std::string::npos &&
               (level.size() != comma + 4 || level.starts_with("0,") || level.starts_with("-0,"));
    };
    if (column.levels.size() <= mostLabels || std::ranges::none_of(column.levels, hasFraction)) return column;
    std::vector<std::string> texts = written;
    for (std::string& text : texts) std::ranges::replace(text, ',', '.');
    Annotation pointed = Annotation::fromFields(column.name, texts);
    return holdsNumbers(pointed) ? std::move(pointed) : std::move(column);
}

std::vector<Annotation> columnsOf(const LabelTable& table, const Join& join, const Annotation& sampleOf) {
    std::vector<Annotation> columns;
    std::vector<std::string> texts(join.rowOfCell.size());
    const bool hasHeader = !table.header.fields.empty();
    for (std::size_t column = 0; column < table.width; ++column) {
        std::string title = table.header[column];
        const bool isRowNumber = column == 0 && hasHeader && title.empty();
        if (column == table.idColumn || isRowNumber ||
            (column == join.sampleColumn && title == "sample" && table.width > 2))
            continue;
        if (title.empty()) title = table.width == 2 ? "label" : "column " + std::to_string(column + 1);
        std::ranges::transform(join.rowOfCell, texts.begin(), [&](const TableRow* row) {
            return row == nullptr || isMissingValue((*row)[column]) ? "" : (*row)[column];
        });
        Annotation annotation = withDecimalPoints(Annotation::fromFields(title, texts), texts);
        const auto repeatsSample = [&](int cell) {
            return texts[cell].empty() || texts[cell] == sampleOf.textOf(cell);
        };
        if (!table.readings.empty() && title == sampleOf.name && table.width > 2 &&
            std::ranges::all_of(std::views::iota(0, static_cast<int>(texts.size())), repeatsSample)) {
            continue;
        }
        if (annotation.cellsWithValue() > 0) columns.push_back(std::move(annotation));
    }
    std::ranges::stable_sort(columns, std::greater(), likelihood);
    return columns;
}

std::string describeJoin(const LabelTable& table, const Join& join, const Annotation& labels) {
    const int cells = static_cast<int>(join.rowOfCell.size());
    std::string note = table.name + " matches " + withCommas(join.cells) + " of " + countOf(cells, "cell");
    if (join.sampleColumn) note += " by barcode and sample";
    note += describe(table.match) + ".";
    if (!table.readings.empty())
        note += " Its ids seem to be of a merged object: it reads " + listOf(table.readings) + ".";
    if (join.rowsWithoutCell > 0) note += " It has " + countOf(join.rowsWithoutCell, "row") + " without a cell.";
    if (const int unlabelled = cells - labels.cellsWithValue(); unlabelled > 0) {
        note += " " + excerpt(labels.name) + " has no value for " + countOf(unlabelled, "cell") +
                "; such cells are still clustered.";
    }
    return note;
}

}  // namespace

std::vector<std::string> joinLabelTable(const StoredFile& file, Survey& survey, const Task& task) {
    LabelTable table = readTable(file, task);
    const CellIndex index = findIds(table, survey, task);
    takeHeader(table, index);
    checkWidths(table, index);
    const Join join = bestJoin(table, index, survey);
    std::vector<Annotation> columns = columnsOf(table, join, survey.sampleOf);
    if (columns.empty()) {
        throw InputError(file.name + " has no label for any of the cells that it matches. Add a column of labels.");
    }

    const std::string note = describeJoin(table, join, columns[0]);
    if (std::ranges::count(survey.notes, note) == 0) survey.notes.push_back(note);
    std::vector<std::string> names;
    names.reserve(columns.size());
    for (Annotation& column : columns) names.push_back(addAnnotation(std::move(column), survey));
    return names;
}

}  // namespace cellproof
