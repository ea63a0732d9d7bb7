#include "io/table_reader.hpp"

#include <algorithm>
#include <array>
#include <cctype>
#include <map>
#include <utility>

#include "base/error.hpp"
#include "base/text.hpp"
#include "io/utf8.hpp"

namespace cellproof {
namespace {

constexpr std::size_t linesToJudge = 100;
constexpr std::size_t bytesToJudge = 1 << 20;
constexpr int mostLinesInField = 100;
constexpr std::string_view noBreakSpace = "\xC2\xA0";

bool isSkipped(std::string_view line) {
    return trimmed(line).empty() || isCommentLine(line);
}

/// Nothing if the line ends inside quotes.
std::optional<std::vector<std::string>> split(std::string_view line, char separator) {
    std::vector<std::string> fields;
    if (separator == ' ') line = trimmed(line);
    for (std::size_t at = 0; at <= line.size(); ++at) {
        std::string field;
        while (at < line.size() && line[at] == ' ') ++at;
        if (line.substr(at).starts_with('"')) {
            for (++at;; ++at) {
                if (at == line.size()) return std::nullopt;
                if (line.substr(at).starts_with("\"\"")) {
                    ++at;
                } else if (line[at] == '"') {
                    break;
                }
                field += line[at];
            }
            ++at;
        }
        const std::size_t end = std::min(line.find(separator, at), line.size());
        field += line.substr(at, end - at);
        tidySpaces(field);
        fields.push_back(std::move(field));
        at = end;
    }
    return fields;
}

}  // namespace

TableReader::TableReader(const StoredFile& file, const Task& task, std::string_view separators)
    : name_(file.name), lines_(file, task) {
    for (std::size_t judged = 0, bytes = 0; judged < linesToJudge && bytes < bytesToJudge;) {
        std::optional<Line> line = readLine();
        if (!line) break;
        judged += !isSkipped(line->text);
        bytes += line->text.size() + 1;
        readAhead_.push_back(std::move(*line));
    }
    chooseSeparator(separators);
}

void TableReader::chooseSeparator(std::string_view separators) {
    int bestLines = 0;
    for (const char separator : separators) {
        if (separator == ' ' && bestLines > 0) continue;
        std::map<std::size_t, int> linesOfWidth;
        int cut = 0;
        int uncut = 0;
        int even = 0;
        for (const Line& line : readAhead_) {
            if (isSkipped(line.text)) continue;
            const auto fields = split(line.text, separator);
            const bool isCut = fields && fields->size() > 1;
            ++(isCut ? cut : uncut);
            if (isCut) even = std::max(even, ++linesOfWidth[fields->size()]);
        }
        if (cut >= uncut && cut + even > bestLines) {
            bestLines = cut + even;
            separator_ = separator;
        }
    }
}

std::optional<TableReader::Line> TableReader::readLine() {
    const auto text = lines_.next();
    if (!text) return std::nullopt;
    Line line{lines_.line(), std::string(*text)};
    if (line.text.starts_with("\xFF\xFE") || line.text.starts_with("\xFE\xFF")) {
        throw InputError(name_ + " is UTF-16 text. Save the table as \"CSV UTF-8\".");
    }
    if (!isUtf8Text(line.text)) {
        throw InputError(placeIn(name_, line.number) + "this is not UTF-8 text. Save the table as \"CSV UTF-8\".");
    }
    return line;
}

std::optional<TableReader::Line> TableReader::nextLine() {
    if (readAhead_.empty()) return readLine();
    Line line = std::move(readAhead_.front());
    readAhead_.pop_front();
    return line;
}

std::optional<TableRow> TableReader::next() {
    while (std::optional<Line> line = nextLine()) {
        if (isSkipped(line->text)) continue;
        auto fields = split(line->text, separator_);
        for (int joined = 1; !fields; ++joined) {
            const std::optional<Line> more = nextLine();
            if (!more || joined == mostLinesInField) {
                throw InputError(placeIn(name_, line->number) +
                                 "a quotation mark is never closed. Close or remove it.");
            }
            line->text += " " + more->text;
            fields = split(line->text, separator_);
        }
        if (!std::ranges::all_of(*fields, &std::string::empty)) return TableRow{line->number, std::move(*fields)};
    }
    return std::nullopt;
}

std::string lineOfFields(std::vector<std::string> fields) {
    std::string line;
    for (std::string& field : fields) {
        std::ranges::replace_if(
            field, [](char letter) { return letter == '\t' || letter == '\r' || letter == '\n'; }, ' ');
        const bool quoted = fields.size() > 1 && field.find_first_of("\",;|") != std::string::npos;
        if (quoted) line += '"';
        for (const char letter : field) line.append(quoted && letter == '"' ? 2 : 1, letter);
        if (quoted) line += '"';
        line += &field == &fields.back() ? '\n' : '\t';
    }
    return line;
}

std::string_view trimmed(std::string_view text) {
    text = text.substr(0, text.find_last_not_of(" \t") + 1);
    return text.substr(std::min(text.size(), text.find_first_not_of(" \t")));
}

void tidySpaces(std::string& field) {
    for (std::size_t space = 0; (space = field.find(noBreakSpace, space)) != std::string::npos;) {
        field.replace(space, noBreakSpace.size(), " ");
    }
    if (trimmed(field).size() < field.size()) field = std::string(trimmed(field));
}

bool isCommentLine(std::string_view line) {
    if (line.starts_with('"')) line.remove_prefix(1);
    return line.starts_with('#') && !line.starts_with("#N/A") && !line.starts_with("#NAME?");
}

std::string plainTitle(std::string_view field) {
    std::string title = lowerCase(field);
    std::erase_if(title, [](unsigned char letter) { return letter < 0x80 && !std::isalnum(letter); });
    return title;
}

bool isIdTitle(std::string_view field) {
    const std::string title = plainTitle(field);
    if (title == "bcwells") return true;                                      // Parse's cell ids.
    if (title == "vars" || (title == "ids" && field != "IDs")) return false;  // Genes.
    std::string_view rest = title;
    // A title is made of these words alone, as in "cell_barcode", "Gene IDs" and "ensembl_gene_id".
    for (const std::string_view word : {"ensembl", "cell", "gene", "feature", "obs", "var", "row", "barcode", "short",
                                        "symbol", "name", "index", "id"}) {
        if (rest.starts_with(word)) rest.remove_prefix(word.size());
    }
    return rest.size() < title.size() && (rest.empty() || rest == "s");
}

bool isMissingValue(std::string_view field) {
    constexpr std::array<std::string_view, 9> spellings{"", "NA", "N/A", "n/a", "#N/A", "<NA>", "NaN", "nan", "NULL"};
    return std::ranges::find(spellings, field) != spellings.end();
}

}  // namespace cellproof
