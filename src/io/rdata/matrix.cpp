#include "io/rdata/matrix.hpp"

#include <algorithm>
#include <cmath>

#include "io/tables/name_patterns.hpp"

namespace cellproof::rdata {
namespace {

std::string packageOf(const Object& object) {
    const auto packages = object.slot("class").slot("package").words();
    return packages.empty() ? "" : std::string(packages[0]);
}

/// A DelayedMatrix may only wrap one that is in memory, or give it names.
const Object& withoutDelay(const Object& object) {
    const Object* inner = &object;
    while (isAmong(inner->className(), {"DelayedMatrix", "DelayedArray", "DelayedSetDimnames", "DelayedDimnames"}) &&
           inner->slot("seed"))
        inner = &inner->slot("seed");
    return *inner;
}

[[noreturn]] void refuseKindOfMatrix(const Object& object, const std::string& name) {
    const Object* seed = &object;
    while (seed->slot("seed")) seed = &seed->slot("seed");
    const bool isBpCells = packageOf(*seed) == "BPCells";
    const std::string what = isBpCells || seed->slot("filepath")
                                 ? std::string(" is a matrix of ") + (isBpCells ? "BPCells" : "HDF5Array") +
                                       ", whose values lie in other files"
                                 : " is of the class " + object.className() +
                                       ", which is neither a plain matrix nor one of the package Matrix";
    throw Fault(name + what, "In R, convert it with as(x, \"dgCMatrix\"), and save the object again.");
}

/// Its columns of numbers. The first other one stands in for row names that it lacks.
Matrix matrixOfFrame(const Object& frame, const std::string& name, Document& document) {
    Matrix matrix{.rowNames = &frame.slot("row.names")};
    Texts titles;
    for (const auto& [title, column] : frame.namedItems()) {
        if (!column->isNumeric() || column->slot("levels")) {
            if (matrix.rowNames->type != Type::texts && !matrix.rowNames->slot("levels")) matrix.rowNames = column;
            continue;
        }
        if (matrix.columns++ > 0 && column->length() != matrix.rows)
            throw Fault(name + " has columns of different lengths");
        matrix.rows = column->length();
        matrix.values.push_back(column->numbers);
        titles.emplace_back(title);
    }
    document.checkLength(matrix.rows);
    document.checkEntries(matrix.rows * matrix.columns);
    if (matrix.rowNames->isNumeric() && !matrix.rowNames->slot("levels")) matrix.rowNames = &frame.slot("");
    matrix.columnNames = &document.textsAsObject(titles);
    return matrix;
}

class Source : public MatrixSource {
public:
    Source(StoredFile file, std::vector<PlacedMatrix> parts) : file_(std::move(file)), parts_(std::move(parts)) {}

    void read(CountSink& sink, const Task& task) const override {
        Reading reading{sink, {file_, task}, {file_, task}, {file_, task}};
        const auto count = static_cast<double>(parts_.size());
        try {
            for (int part = 0; part < count; ++part) {
                const PlacedMatrix& placed = parts_[part];
                const Task own = task.part(part / count, (part + 1) / count);
                if (placed.matrix.rowOfValue || placed.matrix.columnOfValue) {
                    readSparse(placed, reading, own);
                } else {
                    readDense(placed, reading, own);
                }
            }
        } catch (const Fault& fault) {
            throw fault.refusalOf(file_.name);
        }
    }

private:
    /// Values and indices are read side by side.
    struct Reading {
        CountSink& sink;
        Rereader values, rows, columns;
    };

    void add(const PlacedMatrix& placed, int row, int column, double number, CountSink& sink) const {
        const float value = std::abs(number) < 1e38 ? static_cast<float>(number) : INFINITY;
        const int cell = placed.cellOf[placed.cellsAreRows ? row : column];
        if (value == 0 || cell == unassigned) return;
        requireCount(value, file_.name, placed.name);
        sink.add(cell, placed.featureOf[placed.cellsAreRows ? column : row], value);
    }

    void readDense(const PlacedMatrix& placed, Reading& reading, const Task& task) const {
        const Matrix& matrix = placed.matrix;
        int row = 0, column = 0;
        for (const auto& numbers : matrix.values) {
            Numbers::Cursor cursor(*numbers, reading.values, reading.sink.loadsStudy);
            for (std::span<const double> values; !(values = cursor.next()).empty();) {
                task.report(static_cast<double>(column) / static_cast<double>(matrix.columns));
                for (const double value : values) {
                    if (value != 0) add(placed, row, column, value, reading.sink);
                    if (++row == matrix.rows) row = 0, ++column;
                }
            }
        }
    }

    void readSparse(const PlacedMatrix& placed, Reading& reading, const Task& task) const {
        const Matrix& matrix = placed.matrix;
        const auto total = static_cast<double>(matrix.values[0]->length());
        const std::vector<double> starts = matrix.starts ? matrix.starts->all(reading.values) : std::vector{0.0, total};
        const auto isBelow = [](double start, double next) { return !(start <= next); };
        if (starts[0] != 0 || starts.back() != total || std::ranges::adjacent_find(starts, isBelow) != starts.end())
            throw Fault(placed.name + " has offsets that do not fit its entries");
        const bool isLast = reading.sink.loadsStudy;
        Numbers::Cursor cursor(*matrix.values[0], reading.values, isLast);
        std::optional<Numbers::Cursor> rowCursor, columnCursor;
        if (matrix.rowOfValue) rowCursor.emplace(*matrix.rowOfValue, reading.rows, isLast);
        if (matrix.columnOfValue) columnCursor.emplace(*matrix.columnOfValue, reading.columns, isLast);
        const auto height = static_cast<double>(matrix.rows), width = static_cast<double>(matrix.columns);
        double place = 0;
        int run = 0;
        for (std::span<const double> values; !(values = cursor.next()).empty();) {
            task.report(place / total);
            const double* rows = rowCursor ? rowCursor->next().data() : nullptr;
            const double* columns = columnCursor ? columnCursor->next().data() : nullptr;
            for (std::size_t at = 0; at < values.size(); ++at, ++place) {
                while (place >= starts[run + 1]) ++run;
                const double row = rows != nullptr ? rows[at] : run, column = columns != nullptr ? columns[at] : run;
                if (const bool fits = row >= 0 && row < height && column >= 0 && column < width; !fits)
                    throw Fault(placed.name + " has an entry outside the matrix");
                add(placed, static_cast<int>(row), static_cast<int>(column), values[at], reading.sink);
            }
        }
    }

    StoredFile file_;
    std::vector<PlacedMatrix> parts_;
};

}  // namespace

ValueSample Matrix::sample(Document& document) const {
    ValueSample sample{.cells = columns, .features = rows};
    double lookedAt = 0;
    for (const auto& numbers : values) {
        if (sample.nonZeros.size() >= Numbers::valuesToJudge) break;
        const Numbers::FirstValues& first = numbers->firstValues(document.again());
        sample.nonZeros.insert(sample.nonZeros.end(), first.nonZeros.begin(), first.nonZeros.end());
        lookedAt += first.lookedAt;
    }
    const double share = static_cast<double>(sample.nonZeros.size());
    const bool isSparse = rowOfValue || columnOfValue;
    sample.entries = isSparse ? values[0]->length()
                              : std::llround(share / std::max(1.0, lookedAt) * static_cast<double>(rows * columns));
    return sample;
}

bool isMatrix(const Object& object) {
    if (object.type != Type::s4) return object.isNumeric() && object.slot("dim").length() == 2;
    return (object.slot("Dim") && object.slot("x").isNumeric() && !object.is("Graph")) || object.slot("seed") ||
           packageOf(object) == "BPCells" || packageOf(object) == "SparseArray";
}

Matrix matrixOf(const Object& given, const std::string& name, Document& document) {
    if (given.is("data.frame")) return matrixOfFrame(given, name, document);
    const Object& object = withoutDelay(given);
    const bool isPlain = object.type != Type::s4;
    const Object& values = isPlain ? object : object.slot("x");
    const Object& shape = object.slot(isPlain ? "dim" : "Dim");
    if (shape.length() != 2 || object.slot("uplo") || object.slot("diag")) refuseKindOfMatrix(object, name);
    const std::vector<double> sizes = document.numbersOf(shape);
    if (sizes.size() != 2 || !std::ranges::all_of(sizes, [](double size) { return size >= 0 && size < INT32_MAX; }))
        throw Fault(name + " is damaged");
    Matrix matrix{static_cast<std::int64_t>(sizes[0]), static_cast<std::int64_t>(sizes[1])};
    const Object::Named& names = object.slot(isPlain ? "dimnames" : "Dimnames").items;
    static const Object none;
    matrix.rowNames = names.size() == 2 ? names[0].second : &none;
    matrix.columnNames = names.size() == 2 ? names[1].second : &none;
    if (matrix.isEmpty()) return matrix;
    if (!values.isNumeric()) refuseKindOfMatrix(object, name);
    document.checkLength(std::max(matrix.rows, matrix.columns));
    matrix.values = {values.numbers};
    if (!isPlain) {
        matrix.rowOfValue = object.slot("i").numbers;
        matrix.columnOfValue = object.slot("j").numbers;
    }
    const int indexed = (matrix.rowOfValue != nullptr) + (matrix.columnOfValue != nullptr);
    if (indexed == 1) matrix.starts = object.slot("p").numbers;
    const auto fits = [&](const auto& indices) { return !indices || indices->length() == values.length(); };
    const std::int64_t runs = matrix.rowOfValue ? matrix.columns : matrix.rows;
    if (!fits(matrix.rowOfValue) || !fits(matrix.columnOfValue) ||
        (indexed == 0 && values.length() != matrix.rows * matrix.columns) ||
        (indexed == 1 && (!matrix.starts || matrix.starts->length() != runs + 1)))
        throw Fault(name + " has parts that do not fit its shape");
    document.checkEntries(values.length());
    return matrix;
}

std::shared_ptr<const MatrixSource> sourceOf(const StoredFile& file, std::vector<PlacedMatrix> parts) {
    return std::make_shared<Source>(file, std::move(parts));
}

}  // namespace cellproof::rdata
