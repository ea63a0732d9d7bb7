#include "io/tables/table_start.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <set>
#include <span>
#include <tuple>
#include <utility>

#include "io/tables/name_patterns.hpp"
#include "io/tables/table_numbers.hpp"

namespace cellproof {
namespace {

constexpr std::size_t mostRows = 200;
constexpr std::size_t fewestRows = 8;
constexpr std::size_t mostFields = 200'000;
constexpr std::size_t mostTitles = 3000;
constexpr std::size_t mostFieldsInCaption = 3;

/// Without the empty fields that a spreadsheet pads a row with.
std::size_t filledWidth(const TableRow& row) {
    std::size_t width = row.fields.size();
    while (width > 0 && row.fields[width - 1].empty()) --width;
    return width;
}

/// Judges by the later rows, which are past any titles. A stray word does not turn a column into text.
std::vector<bool> findNumericColumns(std::span<const TableRow> rows) {
    rows = rows.subspan(rows.size() / 2);
    std::vector<std::size_t> widths;
    for (const TableRow& row : rows) widths.push_back(filledWidth(row));
    std::ranges::sort(widths);
    std::vector<bool> isNumeric(widths[widths.size() / 2]);
    for (std::size_t column = 0; column < isNumeric.size(); ++column) {
        int lead = 0;
        bool isBlank = true;
        for (const TableRow& row : rows) {
            isBlank = isBlank && row[column].empty();
            if (!isMissingValue(row[column])) lead += parseAnyNumber(row[column]) ? 1 : -1;
        }
        isNumeric[column] = lead >= 0 && !isBlank;
    }
    return isNumeric;
}

bool describesRows(const std::string& title) {
    return isIdTitle(title) || isSummaryName(title) ||
           isAmong(plainTitle(title), {"chr", "chromosome", "start", "end", "strand", "length", "genelength", "entrez",
                                       "entrezid", "entrezgeneid"});
}

}  // namespace

TableStart::TableStart(const StoredFile& file) {
    TableReader reader(file, Task());
    separator = reader.separator();
    for (std::size_t fields = 0; rows.size() < (fields < mostFields ? mostRows : fewestRows);) {
        std::optional<TableRow> row = reader.next();
        if (!row) break;
        fields += row->fields.size();
        rows.push_back(std::move(*row));
    }
    if (rows.empty()) return;
    std::vector<bool> isNumeric = findNumericColumns(rows);
    takeHeader(isNumeric);
    if (rows.empty()) return;
    // A titled column whose first rows are empty lacks counts, which reading will report.
    for (std::size_t index = 0; index < titles.size(); ++index) {
        if (index == isNumeric.size()) isNumeric.push_back(false);
        const auto isBlank = [&](const TableRow& row) { return row[index].empty(); };
        if (looksLikeCell(titles[index]) || std::ranges::all_of(rows, isBlank))
            isNumeric[index] = !titles[index].empty();
    }
    sortColumns(isNumeric);
}

void TableStart::takeHeader(const std::vector<bool>& isNumeric) {
    const std::size_t width = isNumeric.size();
    const auto isData = [&](const TableRow& row) {
        int lead = 0;
        for (std::size_t index = 1; index < width; ++index) {
            if (isNumeric[index] && !isMissingValue(row[index])) lead += parseAnyNumber(row[index]) ? 1 : -1;
        }
        return lead > 0 && filledWidth(row) >= width && !row[0].empty() && !isIdTitle(row[0]);
    };
    const auto firstData = std::ranges::find_if(rows, isData);
    // The header is the first of the fullest rows above the data. R's is one field short, and merged cells leave gaps.
    // Headings over groups of columns may also be repeated above each.
    const auto fullness = [&](const TableRow& row) {
        const std::size_t filled = filledWidth(row);
        const bool hasGap =
            std::any_of(row.fields.begin() + 1, row.fields.begin() + filled, std::mem_fn(&std::string::empty));
        const bool hasHeadings = 2 * std::set(row.fields.begin(), row.fields.begin() + filled).size() <= filled + 1;
        return std::tuple(std::min(filled, std::max(width, mostFieldsInCaption + 2) - 1), !hasGap, !hasHeadings);
    };
    const auto header = std::ranges::max_element(rows.begin(), firstData, {}, fullness);
    hasHeader = header != firstData && filledWidth(*header) + 1 >= std::max<std::size_t>(width, 3 - (width > 2));
    if (hasHeader) {
        titles.assign(header->fields.begin(), header->fields.begin() + filledWidth(*header));
        // R's write.table gives the row names no title.
        if (titles.size() + 1 == width && !titles[0].empty() && !(isIdTitle(titles[0]) && isNumeric[1])) {
            titles.emplace(titles.begin());
        }
    }
    titles.resize(std::max(titles.size(), width));
    rows.erase(rows.begin(), hasHeader ? header + 1 : firstData);
    // Below several rows of titles, pandas gives the title of the row names a row of its own.
    if (!rows.empty() && filledWidth(rows[0]) == 1 && isIdTitle(rows[0][0])) rows.erase(rows.begin());
    if (!rows.empty()) firstLine = rows[0].line;
}

bool TableStart::firstColumnHoldsValues() const {
    if (titles[0].empty() || isIdTitle(titles[0])) return false;
    const std::vector<std::string> texts = column(0);
    return looksLikeCell(titles[0]) || looksLikeGene(titles[0]) ||
           std::set(texts.begin(), texts.end()).size() < texts.size();
}

bool TableStart::firstColumnCountsRows() const {
    int number = rows[0][0] == "0" ? 0 : 1;
    return std::ranges::all_of(rows, [&](const TableRow& row) { return row[0] == std::to_string(number++); });
}

void TableStart::sortColumns(const std::vector<bool>& isNumeric) {
    const bool startsWithMeasure = isSurelyMeasure(titles[0]) && std::ranges::any_of(titles, isCellTitle);
    for (int index = 0; index < std::ssize(titles); ++index) {
        if (isNumeric[index] &&
            (index == 0 ? startsWithMeasure || firstColumnHoldsValues() : !describesRows(titles[index]))) {
            valueColumns.push_back(index);
        } else if (std::ranges::any_of(rows, [&](const TableRow& row) { return !row[index].empty(); }) &&
                   !isSummaryName(titles[index])) {
            textColumns.push_back(index);
        }
    }
    if (textColumns.size() > 1 && textColumns[0] == 0 && !isCellTitle(titles[0]) && !isGeneTitle(titles[0]) &&
        firstColumnCountsRows()) {
        textColumns.erase(textColumns.begin());
    }
    setMeasuresApart();
    for (const TableRow& row : rows) {
        for (const int index : valueColumns) {
            const double number = parseAnyNumber(row[index]).value_or(0);
            hasFractions = hasFractions || number != std::floor(number);
            hasNegatives = hasNegatives || number < 0;
        }
    }
}

void TableStart::setMeasuresApart() {
    const bool columnsAreCells = shareOf(valueTitles(), looksLikeCell) > 0.5;
    const bool columnsAreGenes = !columnsAreCells && shareOf(valueTitles(), looksLikeGene) >= 0.1;
    const bool rowsAreCells = !textColumns.empty() && (isCellTitle(titles[textColumns[0]]) ||
                                                       shareOf(column(textColumns[0]), looksLikeCell) > 0.5);
    if (!columnsAreCells && !columnsAreGenes && !rowsAreCells) return;

    std::vector<int> measures;
    const auto isMeasure = [&](int index, bool isAtEdge) {
        const std::string& title = titles[index];
        if (!mayBeMeasure(title)) return false;
        if (columnsAreCells) return isSurelyMeasure(title) && title.find_first_of("0123456789") == std::string::npos;
        // Some cell lacks almost any gene, and none has less than nothing.
        const auto number = [&](const TableRow& row) { return parseAnyNumber(row[index]).value_or(0); };
        return isSurelyMeasure(title) || std::ranges::any_of(rows, [&](const auto& row) { return number(row) < 0; }) ||
               (isAtEdge && rows.size() >= fewestRows &&
                std::ranges::none_of(rows, [&](const auto& row) { return number(row) == 0; }));
    };
    const auto isNamed = [&](int index) { return mayBeMeasure(titles[index]); };
    const auto first = std::ranges::find_if_not(valueColumns, isNamed);
    const auto last = std::find_if_not(valueColumns.rbegin(), valueColumns.rend(), isNamed).base();
    for (auto index = valueColumns.begin(); index != valueColumns.end(); ++index) {
        if (isMeasure(*index, index < first || index >= last)) measures.push_back(*index);
    }
    // A table of mostly measures holds no counts, and is left for `judgeTable` to recognise.
    const std::size_t rest = valueColumns.size() - measures.size();
    if (rest < (columnsAreGenes ? 2 : 4 * measures.size())) return;
    std::erase_if(valueColumns, [&](int index) { return std::ranges::binary_search(measures, index); });
    measureColumns = std::move(measures);
}

std::vector<std::string> TableStart::valueTitles() const {
    std::vector<std::string> found;
    for (const int index : valueColumns) {
        if (found.size() < mostTitles) found.push_back(titles[index]);
    }
    return found;
}

std::vector<std::string> TableStart::column(int index) const {
    std::vector<std::string> texts;
    for (const TableRow& row : rows) texts.push_back(row[index]);
    return texts;
}

std::vector<std::vector<std::string>> TableStart::rowNames() const {
    std::vector<std::vector<std::string>> names;
    for (const int index : textColumns) names.push_back(column(index));
    return names;
}

double shareOf(const std::vector<std::string>& names, bool (*test)(std::string_view)) {
    return static_cast<double>(std::ranges::count_if(names, test)) / std::max<double>(1, names.size());
}

}  // namespace cellproof
