#include "io/matrix_market.hpp"

#include <fast_float/fast_float.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

#include "base/error.hpp"
#include "base/text.hpp"
#include "io/limits.hpp"
#include "io/line_reader.hpp"
#include "io/read_ahead.hpp"
#include "io/table_reader.hpp"
#include "io/unpacker.hpp"

namespace cellproof {
namespace {

using EntryLayout = MatrixMarketHeader::Layout;

constexpr std::string_view blanks = " \t";
constexpr double largestSize = 1e18;

/// Removes the first word from `text`.
std::string_view takeWord(std::string_view& text) {
    text.remove_prefix(std::min(text.size(), text.find_first_not_of(blanks)));
    const std::string_view word = text.substr(0, text.find_first_of(blanks));
    text.remove_prefix(word.size());
    return word;
}

/// Indices come this way too, because R writes 100000 as 1e+05.
std::optional<double> takeNumber(std::string_view& text) {
    std::string_view word = takeWord(text);
    if (word.starts_with('+')) word.remove_prefix(1);
    double number = 0;
    const auto [end, error] = fast_float::from_chars(word.data(), word.data() + word.size(), number);
    if (error == std::errc::invalid_argument || end != word.data() + word.size()) return std::nullopt;
    return number;
}

bool isWholeWithin(double number, double lowest, double highest) {
    return number >= lowest && number <= highest && number == std::floor(number);
}

std::optional<std::string_view> nextFilledLine(LineReader& lines) {
    while (const auto line = lines.next()) {
        if (line->find_first_not_of(blanks) != std::string_view::npos) return line;
    }
    return std::nullopt;
}

bool isComment(std::string_view line) {
    const std::string_view word = takeWord(line);
    return word.empty() || word.starts_with('%');
}

EntryLayout readBanner(LineReader& lines, const std::string& name) {
    const auto line = nextFilledLine(lines);
    if (!line) throw InputError(name + " is empty. Download or copy it again.");
    const std::string banner = lowerCase(*line);
    std::string_view words = banner;
    if (!takeWord(words).ends_with("%matrixmarket")) {
        throw InputError(placeIn(name, lines.line()) + "a MatrixMarket file starts with %%MatrixMarket, but this has " +
                         excerpt(*line) + ". Use the matrix.mtx that Cell Ranger wrote.");
    }
    const std::string_view object = takeWord(words);
    const std::string_view storage = takeWord(words);
    const std::string_view field = takeWord(words);
    const std::string_view symmetry = takeWord(words);
    if (object == "matrix" && field != "complex" && symmetry == "general") {
        if (storage == "coordinate") return field == "pattern" ? EntryLayout::Pattern : EntryLayout::Coordinates;
        if (storage == "array") return EntryLayout::Array;
    }
    throw InputError(placeIn(name, lines.line()) + excerpt(*line) +
                     " does not describe counts. Save them as a general matrix of integer or real values.");
}

MatrixMarketHeader readHeader(LineReader& lines, const std::string& name) {
    const EntryLayout layout = readBanner(lines, name);
    auto line = lines.next();
    while (line && isComment(*line)) line = lines.next();
    if (!line) throw InputError(name + " ends before the size of its matrix. Download or copy it again.");

    std::string_view words = *line;
    const double rows = takeNumber(words).value_or(-1);
    const double columns = takeNumber(words).value_or(-1);
    const double entries = layout == EntryLayout::Array ? rows * columns : takeNumber(words).value_or(-1);
    const auto isSize = [](double number) { return isWholeWithin(number, 0, largestSize); };
    if (!isSize(rows) || !isSize(columns) || !isSize(entries) || !takeWord(words).empty()) {
        throw InputError(placeIn(name, lines.line()) + "expected the numbers of rows, columns and entries, but found " +
                         excerpt(*line) + ". Export the matrix again.");
    }
    limits::check(limits::cells, static_cast<std::int64_t>(std::max(rows, columns)), name);
    limits::check(limits::entries, static_cast<std::int64_t>(entries), name);
    return {layout, static_cast<std::int64_t>(rows), static_cast<std::int64_t>(columns),
            static_cast<std::int64_t>(entries)};
}

/// Reads one to nine digits, which cannot overflow.
inline bool takeDigits(const char*& at, std::uint32_t& number) {
    const char* const start = at;
    number = static_cast<unsigned char>(*at) - '0';
    if (number > 9) return false;
    for (std::uint32_t digit = 0; (digit = static_cast<unsigned char>(*++at) - '0') <= 9;) number = number * 10 + digit;
    return at - start <= 9;
}

class EntryReader {
public:
    EntryReader(LineReader& lines, const std::string& name, const MatrixMarketHeader& header, bool cellsAreRows,
                CountSink& sink)
        : lines_(lines), name_(name), header_(header), cellsAreRows_(cellsAreRows), sink_(sink) {}

    void readAll() {
        try {
            for (std::string_view text; !(text = lines_.buffered()).empty();) {
                if (header_.layout != EntryLayout::Coordinates || !readPlainLines(text)) readAnyLine(*lines_.next());
            }
        } catch (const DamagedFile& damage) {
            throw InputError(damage.what() + (" " + tally()));
        }
        if (found_ < header_.entries) throw InputError(name_ + " is cut short. Download or copy it again. " + tally());
    }

private:
    /// The fast path, for valid lines of two plain indices and a value. Stops before any other line, and returns
    /// whether there was none. The line ending that closes `text` stops every scan.
    bool readPlainLines(std::string_view text) {
        const auto rows = static_cast<std::uint32_t>(header_.rows);
        const auto columns = static_cast<std::uint32_t>(header_.columns);
        const auto allowed = static_cast<int>(std::min<std::int64_t>(header_.entries - found_, text.size()));
        const char* const end = text.data() + text.size();
        const char* line = text.data();
        int count = 0;
        for (; line != end && count != allowed; ++count) {
            const char* at = line;
            std::uint32_t row = 0;
            std::uint32_t column = 0;
            std::uint32_t whole = 0;
            if (!takeDigits(at, row) || (*at != ' ' && *at != '\t') || row - 1 >= rows) break;
            ++at;
            if (!takeDigits(at, column) || (*at != ' ' && *at != '\t') || column - 1 >= columns) break;
            const char* const valueStart = ++at;
            float value = 0;
            if (takeDigits(at, whole) && *at == '\n') {
                value = static_cast<float>(whole);
            } else {
                double number = 0;
                const auto parsed = fast_float::from_chars(valueStart, end, number);
                if (parsed.ec != std::errc() || !isCount(number)) break;
                at = parsed.ptr + (*parsed.ptr == '\r');
                if (at == end || *at != '\n') break;
                value = static_cast<float>(number);
            }
            add(row - 1, column - 1, value);
            line = at + 1;
        }
        found_ += count;
        lines_.consume(line - text.data(), count);
        return line == end;
    }

    void readAnyLine(std::string_view line) {
        if (isComment(line)) return;
        if (found_ == header_.entries) {
            fail("there are more entries than the " + withCommas(header_.entries) + " that the header promises.");
        }
        std::string_view words = line;
        const bool isArray = header_.layout == EntryLayout::Array;
        const std::optional<double> row = isArray ? found_ % header_.rows + 1 : takeNumber(words);
        const std::int64_t arrayColumn = isArray ? found_ / header_.rows + 1 : 0;
        const std::optional<double> column = isArray ? arrayColumn : takeNumber(words);
        const std::optional<double> value = header_.layout == EntryLayout::Pattern ? 1 : takeNumber(words);
        if (!row || !column || !value || !takeWord(words).empty()) failOnMalformed(std::string(line));
        checkIndex(*row, header_.rows, "row", line);
        checkIndex(*column, header_.columns, "column", line);
        if (*value < 0) {
            throw InputError(placeIn(name_, lines_.line()) + "the value in " + excerpt(line) +
                             " is negative, so these are not counts. Export the raw counts, not scaled values.");
        }
        if (!isCount(*value)) fail("the value in " + excerpt(line) + " is not a finite number.");
        add(static_cast<int>(*row) - 1, static_cast<int>(*column) - 1, static_cast<float>(*value));
        ++found_;
    }

    static bool isCount(double value) { return value >= 0 && value <= std::numeric_limits<float>::max(); }

    void add(int row, int column, float value) {
        sink_.add(cellsAreRows_ ? row : column, cellsAreRows_ ? column : row, value);
    }

    void checkIndex(double index, std::int64_t size, const std::string& axis, std::string_view line) const {
        if (isWholeWithin(index, 1, static_cast<double>(size))) return;
        fail("the " + axis + " of " + excerpt(line) + " is out of range: " + axis + "s run from 1 to " +
             withCommas(size) + ".");
    }

    [[noreturn]] void failOnMalformed(const std::string& line) {
        const std::string problem = placeIn(name_, lines_.line()) + excerpt(line) + " is not a whole entry of numbers";
        if (found_ + 1 < header_.entries && lines_.buffered().empty()) {
            throw InputError(problem + ", because the file is cut short. Download or copy it again. " + tally());
        }
        throw InputError(problem + ". Export the matrix again.");
    }

    [[noreturn]] void fail(const std::string& problem) const {
        throw InputError(placeIn(name_, lines_.line()) + problem + " Export the matrix again.");
    }

    std::string tally() const {
        return "Entries expected: " + withCommas(header_.entries) + "; found: " + withCommas(found_) + ".";
    }

    LineReader& lines_;
    const std::string& name_;
    const MatrixMarketHeader header_;
    const bool cellsAreRows_;
    CountSink& sink_;
    std::int64_t found_ = 0;
};

class MatrixMarketSource : public MatrixSource {
public:
    MatrixMarketSource(StoredFile file, const MatrixMarketHeader& header, bool cellsAreRows)
        : file_(std::move(file)), header_(header), cellsAreRows_(cellsAreRows) {}

    void read(CountSink& sink, const Task& task) const override {
        ByteStream stream(file_, task);
        readAhead([&] { return stream.next(); }, task,
                  [&](const ByteSource& source) {
                      LineReader lines(file_.name, source);
                      if (readHeader(lines, file_.name) != header_) {
                          throw InputError(file_.name + " has changed since it was opened. Open it again.");
                      }
                      EntryReader(lines, file_.name, header_, cellsAreRows_, sink).readAll();
                  });
    }

private:
    StoredFile file_;
    MatrixMarketHeader header_;
    bool cellsAreRows_;
};

}  // namespace

MatrixMarketHeader readMatrixMarketHeader(const StoredFile& file, const Task& task) {
    LineReader lines(file, task);
    return readHeader(lines, file.name);
}

std::shared_ptr<const MatrixSource> matrixMarketSource(StoredFile file, const MatrixMarketHeader& header,
                                                       bool cellsAreRows) {
    return std::make_shared<MatrixMarketSource>(withoutHead(std::move(file)), header, cellsAreRows);
}

}  // namespace cellproof
