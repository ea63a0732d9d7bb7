#include "io/name_table.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "base/error.hpp"
#include "base/text.hpp"
#include "io/limits.hpp"
#include "io/tables/name_patterns.hpp"

namespace cellproof {
namespace {

constexpr std::size_t mostRowsAboveTitles = 5;

/// Titles that R and pandas make up, and others that could also be names.
bool mayBeHeader(const TableRow& row) {
    const std::string title = plainTitle(row[0]);
    if (title.empty() || title == "x" || title == "v1" || title == "0" || title == "ids") return true;
    if (std::ranges::any_of(row.fields, isIdTitle)) return true;
    const auto mentions = [&](std::string_view word) { return title.find(word) != std::string::npos; };
    return title.find_first_of("0123456789") == std::string::npos &&
           std::ranges::any_of(std::initializer_list<std::string_view>{"barcode", "cell", "gene", "name"}, mentions);
}

bool holdsFeatureTypes(const std::vector<std::string>& column) {
    // A table has few types, and sorts its features by them.
    return std::ranges::any_of(std::array{column.front(), column.back()}, [](const std::string& text) {
        const std::string type = plainTitle(text);
        return type == "geneexpression" || type == "peaks" || type.ends_with("capture");
    });
}

}  // namespace

NameTable::NameTable(const StoredFile& file, std::string_view separators, const Task& task) : name_(file.name) {
    TableReader reader(file, task, separators);
    std::optional<TableRow> row = reader.next();
    if (!row) return;
    TableRow first = *row;
    for (std::size_t count = 0; row; row = reader.next(), ++count) {
        if (row->fields.size() > limits::columns.most) {
            throw InputError(placeIn(name_, row->line) + "there are " + countOf(row->fields.size(), "column") +
                             ", so this is not a list of names. Put one name on each line.");
        }
        limits::check(limits::cells, static_cast<std::int64_t>(count), name_);
        if (count > 0 && count <= mostRowsAboveTitles && std::ranges::any_of(row->fields, isIdTitle))
            doubtfulHeaders_[static_cast<std::int64_t>(count) + 1] = *row;
        while (columns_.size() < row->fields.size()) columns_.emplace_back(count);
        row->fields.resize(columns_.size());
        for (std::size_t i = 0; i < columns_.size(); ++i) columns_[i].push_back(std::move(row->fields[i]));
    }

    if (doubtfulHeaders_.empty() && (isIdTitle(first[0]) || first[0].empty())) {
        takeHeader(std::move(first), 1);
    } else if (mayBeHeader(first)) {
        doubtfulHeaders_[1] = std::move(first);
    }
}

void NameTable::fitTo(std::int64_t count) {
    if (rows() > count) takeHeader(doubtfulHeaders_.at(rows() - count), rows() - count);
}

void NameTable::takeHeader(TableRow header, std::int64_t rowsToDrop) {
    header_ = std::move(header);
    for (auto& column : columns_) column.erase(column.begin(), column.begin() + rowsToDrop);
    // R's write.table gives the row names no title.
    if (header_.fields.size() + 1 == columns_.size()) header_.fields.emplace(header_.fields.begin());
    dropRowNumbers();
}

void NameTable::dropRowNumbers() {
    if (!header_[0].empty() || columns_.size() < 2 || rows() == 0) return;
    std::int64_t number = columns_[0][0] == "0" ? 0 : 1;
    for (const std::string& text : columns_[0]) {
        if (text != std::to_string(number++)) return;
    }
    columns_.erase(columns_.begin());
    header_.fields.erase(header_.fields.begin());
}

void NameTable::requireIds(std::size_t column) const {
    const std::vector<std::string>& ids = columns_[column];
    const auto empty = std::ranges::find(ids, "");
    if (empty == ids.end()) return;
    throw InputError(name_ + ": name number " + withCommas(empty - ids.begin() + 1) +
                     " is empty. Give every row a name.");
}

std::size_t NameTable::columnTitled(std::initializer_list<std::string_view> words, std::size_t otherwise) const {
    for (const std::string_view word : words) {
        for (std::size_t column = 0; column < columns_.size(); ++column) {
            const std::string title = plainTitle(header_[column]);
            if (isIdTitle(title) && title.find(word) != std::string::npos) return column;
        }
    }
    return otherwise;
}

void NameTable::moveToCells(SampleContents& sample) && {
    const std::size_t ids = columnOfCellIds(columns_, header_.fields);
    requireIds(ids);
    for (std::size_t column = 0; column < columns_.size(); ++column) {
        if (column == ids) continue;
        std::ranges::replace_if(columns_[column], isMissingValue, "");
        const std::string title = header_[column].empty() ? "column " + std::to_string(column + 1) : header_[column];
        Annotation annotation = Annotation::fromTexts(title, columns_[column]);
        if (!annotation.levels.empty()) sample.annotations.push_back(std::move(annotation));
    }
    sample.barcodes = std::move(columns_[ids]);
}

void NameTable::moveToFeatures(SampleContents& sample) && {
    requireIds(0);
    const auto types = std::ranges::find_if(columns_, holdsFeatureTypes);
    if (types != columns_.end() && columns_.size() > 1) {
        header_.fields.resize(columns_.size());
        header_.fields.erase(header_.fields.begin() + (types - columns_.begin()));
        sample.featureTypes = std::move(*types);
        columns_.erase(types);
    }
    std::size_t ids = 0;
    std::size_t symbols = columns_.size() > 1 && header_[0].empty() == header_[1].empty() ? 1 : 0;
    if (isEnsemblId(columns_[symbols][0]) && !isEnsemblId(columns_[ids][0])) std::swap(ids, symbols);
    ids = columnTitled({"id"}, ids);
    symbols = columnTitled({"symbol", "name"}, symbols);
    sample.features.ids = std::move(columns_[ids]);
    sample.features.symbols = symbols == ids ? sample.features.ids : std::exchange(columns_[symbols], {});
    for (int feature = 0; feature < sample.features.count(); ++feature) {
        std::string& symbol = sample.features.symbols[feature];
        if (symbol.empty()) symbol = sample.features.ids[feature];
    }
    flagDates(sample, name_);
}

NameTable FeatureTables::read(const StoredFile& file, const Task& task) {
    constexpr std::size_t mostBytes = 16 << 20;
    std::string text;
    ByteStream stream(file, task);
    for (std::string_view bytes; text.size() <= mostBytes && !(bytes = stream.next()).empty();) text += bytes;
    if (!last_ || text != lastText_ || text.size() > mostBytes) {
        last_ = NameTable(file, "\t;, ", task);
        lastText_ = std::move(text);
    }
    last_->name_ = file.name;
    return *last_;
}

}  // namespace cellproof
