#include <algorithm>
#include <map>

#include "base/error.hpp"
#include "base/text.hpp"
#include "features/types/marker_list.hpp"
#include "io/table_reader.hpp"

namespace cellproof {
namespace {

using MarkerRows = std::span<const TableRow>;

constexpr std::size_t markerRowsJudged = 200;
constexpr int markersTakenFromTest = 20;
constexpr double markerSignificance = 0.05;

/// The first of these titles that the header has, as `plainTitle` spells them.
std::optional<std::size_t> columnTitled(const TableRow& header, std::initializer_list<std::string_view> titles) {
    for (const std::string_view title : titles) {
        for (std::size_t column = 0; column < header.fields.size(); ++column) {
            const std::string own = plainTitle(header[column]);
            if (own == title || own == std::string(title) + "s") return column;
        }
    }
    return {};
}

bool titlesGenes(const std::string& field) {
    const std::string title = plainTitle(field);
    // ScType's second list has the genes that a type lacks.
    if (title == "genesymbolmore2" || title.find("negative") != std::string::npos) return false;
    return title == "names" ||
           std::ranges::any_of(std::array{"gene", "marker", "symbol", "feature"},
                               [&](const char* word) { return title.find(word) != std::string::npos; });
}

std::string titleWithoutNumber(const std::string& field) {
    const std::string title = plainTitle(field);
    return title.substr(0, title.find_last_not_of("0123456789") + 1);
}

/// The first rows whose field in this column begins with a gene.
int rowsWithGene(MarkerRows rows, std::size_t column, const IsGene& isGene) {
    return static_cast<int>(
        std::ranges::count_if(rows.first(std::min(rows.size(), markerRowsJudged)), [&](const TableRow& row) {
            MarkerList field;
            field.add("any", row[column], isGene);
            return !field.types.empty() && isGene(field.types[0].genes[0]);
        }));
}

/// A type in `typeColumn` and genes in `geneColumns`. A row without a type belongs to the one above, as in a
/// spreadsheet with merged cells.
MarkerList readTypeRows(MarkerRows rows, std::size_t typeColumn, std::span<const std::size_t> geneColumns,
                        const IsGene& isGene) {
    MarkerList list;
    std::string type;
    for (const TableRow& row : rows) {
        if (!row[typeColumn].empty()) type = row[typeColumn];
        for (const std::size_t column : geneColumns) list.add(type, row[column], isGene);
    }
    return list;
}

/// The results of a test hold thousands of genes for a cluster, lower and doubtful ones too. This keeps the best.
std::vector<TableRow> bestTestedRows(const TableRow& header, MarkerRows rows, std::size_t typeColumn) {
    const auto effect = columnTitled(
        header, {"avglog2fc", "avglogfc", "logfoldchange", "log2foldchange", "log2fc", "logfc", "avgdiff"});
    const auto p = columnTitled(header, {"pvaladj", "pvalsadj", "adjustedp", "padj", "fdr", "pval"});
    const auto rank = columnTitled(header, {"rank"}), partition = columnTitled(header, {"partition"});
    if (!effect && !p) return {rows.begin(), rows.end()};
    const auto numberOf = [](const TableRow& row, std::optional<std::size_t> column, double otherwise) {
        const double number = column ? numberInField(row[*column]).value_or(otherwise) : otherwise;
        return std::isnan(number) ? otherwise : number;
    };
    std::vector<std::pair<std::string, std::vector<TableRow>>> byType;
    for (const TableRow& row : rows) {
        if ((effect && numberOf(row, effect, 0) <= 0) || numberOf(row, p, 0) > markerSignificance ||
            (partition && row[*partition] != rows[0][*partition]) || row[typeColumn] == "unresolved")
            continue;
        auto own = std::ranges::find(byType, row[typeColumn], &decltype(byType)::value_type::first);
        if (own == byType.end()) own = byType.insert(own, {row[typeColumn], {}});
        own->second.push_back(row);
    }
    std::vector<TableRow> best;
    for (auto& [type, own] : byType) {
        std::ranges::stable_sort(own, {}, [&](const TableRow& row) { return numberOf(row, rank ? rank : p, 0); });
        std::move(own.begin(), own.begin() + std::min<std::size_t>(own.size(), markersTakenFromTest),
                  std::back_inserter(best));
    }
    return best;
}

/// Nothing unless `header` titles a column of types and one of genes.
std::optional<MarkerList> readTitledRows(TableRow header, MarkerRows rows, std::size_t width, const IsGene& isGene) {
    const auto typeIn = [](const TableRow& titles) {
        return columnTitled(titles, {"cellname", "celltype", "celltypename", "annotation", "label", "name", "type",
                                     "cell", "population", "identity", "ident", "cluster", "group", "class", "term"});
    };
    // R's write.table gives the row names no title.
    const auto hasRowName = [&](const TableRow& row) { return row.fields.size() == header.fields.size() + 1; };
    if (header.fields.size() > 2 && std::ranges::all_of(rows, hasRowName)) header.fields.emplace(header.fields.begin());
    std::optional<std::size_t> genes;
    int most = 0;
    for (std::size_t column = 0; column < header.fields.size(); ++column) {
        const int found = titlesGenes(header[column]) ? rowsWithGene(rows, column, isGene) : 0;
        if (found > most) std::tie(genes, most) = std::pair(column, found);
    }
    if (!genes) return {};
    const std::string geneTitle = std::exchange(header.fields[*genes], "gene");
    const std::optional<std::size_t> type = typeIn(header);
    if (!type) return {};
    std::vector<std::size_t> geneColumns;
    for (std::size_t column = 0; column < width; ++column) {
        const bool runsOn = column > *genes && column > *type && header[column].empty();
        const bool numbered =
            titlesGenes(header[column]) && titleWithoutNumber(header[column]) == titleWithoutNumber(geneTitle);
        if (column == *genes || runsOn || numbered) geneColumns.push_back(column);
    }
    return readTypeRows(bestTestedRows(header, rows, *type), *type, geneColumns, isGene);
}

/// A column for each type.
MarkerList readTypeColumns(MarkerRows rows, const IsGene& isGene) {
    const auto header = std::ranges::find_if(
        rows, [](const TableRow& row) { return std::ssize(row.fields) - std::ranges::count(row.fields, "") > 1; });
    MarkerList list;
    if (header == rows.end()) return list;
    const MarkerRows below(header + 1, rows.end());
    // Scanpy's table of names ranks every gene for every cluster.
    const bool ranksAll = below.size() > markerRowsJudged && std::ranges::count(below.back().fields, "") == 0;
    const bool hasRowNames =
        !below.empty() && below[0].fields.size() == header->fields.size() + 1 && numberInField(below[0][0]);
    for (std::size_t column = 0; column < header->fields.size(); ++column) {
        for (const TableRow& row : ranksAll ? below.first(markersTakenFromTest) : below)
            list.add((*header)[column], row[column + hasRowNames], isGene);
    }
    return list;
}

void addUntitledReadings(MarkerRows rows, std::size_t width, bool isGmt, const IsGene& isGene,
                         std::vector<MarkerList>& readings) {
    std::vector<std::size_t> geneColumns, otherColumns;
    for (std::size_t column = 0; column < width; ++column) {
        const auto filled = std::ranges::count_if(rows.first(std::min(rows.size(), markerRowsJudged)),
                                                  [&](const TableRow& row) { return !isMissingValue(row[column]); });
        const int found = isGmt && column == 1 ? 0 : rowsWithGene(rows, column, isGene);
        if (filled > 0) (found > 0 && 3 * found >= filled ? geneColumns : otherColumns).push_back(column);
    }
    // A row for each type, or for each pair of a type and a gene. Some types are called as genes are.
    std::vector<std::size_t> typeColumns{0};
    for (const std::size_t column : otherColumns) {
        if (column > 0 && !isGmt && (width == 2 || !numberInField(rows.back()[column]))) typeColumns.push_back(column);
    }
    const bool numbersRows =
        numberInField(rows.back()[0]) && !isGmt && (typeColumns.size() > 1 || !numberInField(rows[0][0]));
    for (const std::size_t type : typeColumns) {
        std::vector<std::size_t> columns;
        for (std::size_t column = 0; column < width; ++column) {
            // Far to the right, a column with few entries may hold only unknown genes.
            const bool trails =
                type == 0 && !geneColumns.empty() && column > geneColumns.back() && geneColumns.size() > 1;
            if (column != type && (trails || std::ranges::count(geneColumns, column) > 0)) columns.push_back(column);
        }
        if (type > 0 || !numbersRows) readings.push_back(readTypeRows(rows, type, columns, isGene));
    }
    if (!isGmt) readings.push_back(readTypeColumns(rows, isGene));
}

std::vector<TableRow> rowsOfText(const StoredFile& text, std::string_view separator) try {
    TableReader reader(text, Task(), separator);
    std::vector<TableRow> rows;
    while (std::optional<TableRow> row = reader.next()) rows.push_back(std::move(*row));
    return rows;
} catch (const InputError&) {
    // Quotation marks that do not pair up under this separator only show that it is the wrong one.
    return {};
}

}  // namespace

TableReadings markerTableReadings(const std::string& text, const std::string& source, const IsGene& isGene) {
    constexpr std::size_t mostRowsAboveHeader = 10;
    const StoredFile file{.name = source, .head = std::make_shared<const std::string>(text), .headIsAll = true};
    const bool isGmt = lowerCase(source).find(".gmt") != std::string::npos;
    std::vector<std::pair<std::vector<TableRow>, std::size_t>> tables;
    for (const std::string_view separator : {"\t", ";", ",", " "}) {
        if (text.find(separator) == std::string::npos) continue;
        std::vector<TableRow> rows = rowsOfText(file, separator);
        std::size_t width = 0;
        for (const TableRow& row : rows) width = std::max(width, row.fields.size());
        // Names have spaces, so these separate only where every row has as many.
        const auto isShort = [&](const TableRow& row) { return row.fields.size() < width; };
        if (width < 2 || (separator == " " && std::any_of(rows.begin() + 1, rows.end(), isShort))) continue;
        for (std::size_t header = 0; header < std::min(rows.size() - 1, mostRowsAboveHeader); ++header) {
            if (auto list = readTitledRows(rows[header], MarkerRows(rows).subspan(header + 1), width, isGene))
                return {{std::move(*list)}, true};
        }
        if (separator != " " || text.starts_with('"')) tables.emplace_back(std::move(rows), width);
    }
    TableReadings readings;
    for (const auto& [rows, width] : tables) addUntitledReadings(rows, width, isGmt, isGene, readings.lists);
    return readings;
}

}  // namespace cellproof
