#include "io/rdata/frame.hpp"

#include <algorithm>
#include <cmath>

#include "io/cell_facts.hpp"
#include "io/utf8.hpp"

namespace cellproof::rdata {
namespace {

std::vector<int> codesOf(const std::vector<double>& numbers, int first, std::size_t levels) {
    std::vector<int> codes;
    for (const double number : numbers)
        codes.push_back(number >= first && number < first + static_cast<double>(levels)
                            ? static_cast<int>(number) - first
                            : unassigned);
    return codes;
}

/// Bioconductor stores a column of long runs as their values and lengths.
Annotation expandRuns(const std::string& name, const Object& runs, Document& document) {
    const Annotation values = annotationOf(name, runs.slot("values"), document);
    const std::vector<double> lengths = document.numbersOf(runs.slot("lengths"));
    if (std::ssize(lengths) != values.cells()) throw Fault(name + " is damaged");
    std::vector<int> runOf;
    for (int run = 0; run < values.cells(); ++run) {
        if (const bool fits = lengths[run] >= 0 && lengths[run] < INT32_MAX; !fits) throw Fault(name + " is damaged");
        document.checkLength(std::ssize(runOf) + static_cast<std::int64_t>(lengths[run]));
        runOf.insert(runOf.end(), static_cast<int>(lengths[run]), run);
    }
    return values.select(runOf);
}

}  // namespace

Annotation annotationOf(const std::string& name, const Object& vector, Document& document) {
    if (vector.is("Rle")) return expandRuns(name, vector, document);
    if (vector.type == Type::texts) return Annotation::fromTexts(name, document.textsOf(vector));
    if (!vector.numbers || vector.is("integer64")) throw Fault(name + " is of the class " + vector.className());
    const std::vector<double> numbers = document.numbersOf(vector);
    if (vector.type == Type::logical)
        return Annotation::fromCodes(name, Texts{"FALSE", "TRUE"}, codesOf(numbers, 0, 2));
    if (vector.is("Date")) {
        Texts dates;
        for (const double days : numbers) dates.push_back(textOfDate(days));
        return Annotation::fromTexts(name, dates);
    }
    if (!vector.slot("levels")) return Annotation::fromNumbers(name, numbers);
    const Texts levels = document.textsOf(vector.slot("levels"));
    return Annotation::fromCodes(name, levels, codesOf(numbers, 1, levels.size()));
}

Frame::Frame(const Object& object, Document& document)
    : document_(document), rowNames_(&object.slot(object.type == Type::s4 ? "rownames" : "row.names")) {
    const bool isS4 = object.type == Type::s4;
    for (const auto& [title, column] : (isS4 ? object.slot("listData") : object).namedItems()) {
        const bool isTitled = !title.empty() && isUtf8Text(std::string(title));
        titles_.push_back(isTitled ? std::string(title) : "column " + std::to_string(titles_.size() + 1));
        columns_.push_back(column);
    }
    rows_ = rowNames_->length();
    // R writes the row numbers as NA and their count.
    const Object& counted = isS4 ? object.slot("nrows") : *rowNames_;
    if (!counted.isNumeric() || counted.length() != (isS4 ? 1 : 2)) return;
    const std::vector<double> numbers = document.numbersOf(counted);
    if ((isS4 || std::isnan(numbers[0])) && std::abs(numbers.back()) < INT32_MAX)
        rows_ = static_cast<std::int64_t>(std::abs(numbers.back()));
}

Texts Frame::rowNames() const {
    return rowNames_->type == Type::texts && rowNames_->length() == rows_ ? document_.textsOf(*rowNames_) : Texts();
}

Annotation Frame::annotation(std::size_t place) const {
    Annotation column = annotationOf(titles_[place], *columns_[place], document_);
    if (column.cells() == rows_) return column;
    throw Fault(titles_[place] + " has " + countOf(column.cells(), "value") + " for " + countOf(rows_, "row"));
}

Texts Frame::texts(std::size_t place) const {
    const Annotation column = annotation(place);
    Texts texts;
    for (int row = 0; row < rows_; ++row) texts.push_back(column.textOf(row));
    return texts;
}

void Frame::describeCells(SampleContents& sample) const {
    const Texts names = rowNames();
    if (names.empty() && rows_ != std::ssize(sample.barcodes)) return;
    const std::vector<int> rows = rowsOfCells(sample.barcodes, names.empty() ? sample.barcodes : names);
    for (std::size_t place = 0; place < titles_.size(); ++place)
        addColumn(sample, document_.file().name, rows, [&] { return annotation(place); });
}

void Frame::describeFeatures(const Texts& names, SampleContents& sample) const {
    cellproof::describeFeatures(
        sample, document_.file().name, names, rows_ == std::ssize(names) ? titles_ : Texts(),
        [&](const std::string& title) { return texts(std::ranges::find(titles_, title) - titles_.begin()); });
}

}  // namespace cellproof::rdata
