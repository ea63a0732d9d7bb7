#include "io/rdata/plain_counts.hpp"

#include <algorithm>

#include "io/assays.hpp"
#include "io/rdata/frame.hpp"
#include "io/rdata/layers.hpp"
#include "io/tables/name_patterns.hpp"
#include "io/tables/table_kind.hpp"
#include "io/utf8.hpp"

namespace cellproof::rdata {
namespace {

bool hasFeatureTypes(const Object& object) {
    return object.type == Type::list && isMatrix(object.item("Gene Expression"));
}

struct NamedMatrix {
    Matrix matrix;
    Texts rows;
    Texts columns;
};

NamedMatrix withNames(const Object& object, Document& document) {
    NamedMatrix named{matrixOf(object, "its matrix", document)};
    const Matrix& matrix = named.matrix;
    named.rows = namesOrNone(*matrix.rowNames, matrix.rows, document);
    named.columns = namesOrNone(*matrix.columnNames, matrix.columns, document);
    return named;
}

SampleContents openMatrix(const Object& object, Document& document, const Choices& choices) {
    SampleContents sample{.format = Frame::isFrame(object) ? "R data frame" : "R matrix"};
    const std::string& file = document.file().name;
    const std::vector<MatrixLayer> layers{{"its matrix", {{"its matrix", &object}}}};
    PlacedMatrix placed = chooseMatrices(layers, document, {}, sample)[0];
    auto [matrix, rows, columns] = withNames(object, document);
    const std::optional<Guess> named = orientationByNames(file, rows, columns);
    const Guess usual = orientationGuess(genesInRows, file + " is from R, where the genes are usually the rows.");
    placed.cellsAreRows = decide(named.value_or(usual), choices, sample.guesses) == cellsInRows;
    if (!placed.cellsAreRows) std::swap(rows, columns);
    attachWhole(std::move(placed), std::move(rows), std::move(columns), document, sample);
    return sample;
}

}  // namespace

bool isPlainCounts(const Object& object, Document& document) try {
    if (hasFeatureTypes(object)) return true;
    if (!isMatrix(object) && !Frame::isFrame(object)) return false;
    const auto [matrix, rows, columns] = withNames(object, document);
    if (std::min(matrix.rows, matrix.columns) < 2 || shareOf(columns, looksLikeMeasure) > 0.5) return false;
    if (!Frame::isFrame(object)) return true;
    // A table about cells or genes has a few columns of numbers too.
    constexpr std::size_t wideFrame = 50;
    const auto describes = Frame(object, document).titles().size() - matrix.columns;
    return !rows.empty() && describes <= matrix.columns / 4 &&
           (matrix.columns >= wideFrame || shareOf(columns, looksLikeCell) > 0.5 ||
            shareOf(columns, looksLikeGene) >= 0.1);
} catch (const Fault&) {
    return isMatrix(object);
}

SampleContents openPlainCounts(const Object& object, Document& document, const Choices& choices) {
    if (!hasFeatureTypes(object)) return openMatrix(object, document, choices);
    std::vector<Assay> assays;
    for (const auto& [name, matrix] : object.namedItems()) {
        if (!isMatrix(*matrix) || !isUtf8Text(std::string(name))) continue;
        assays.push_back({std::string(name), featuresOf(*matrix, document),
                          [&, own = matrix](const Choices& chosen) { return openMatrix(*own, document, chosen); }});
    }
    return openAssays(std::move(assays), document.file().name, choices);
}

}  // namespace cellproof::rdata
