#include "io/rdata/layers.hpp"

#include <algorithm>
#include <numeric>

#include "io/cell_facts.hpp"
#include "io/limits.hpp"
#include "io/tables/name_patterns.hpp"
#include "io/utf8.hpp"

namespace cellproof::rdata {

std::int64_t featuresOf(const Object& matrix, Document& document) try {
    const Matrix read = matrix ? matrixOf(matrix, "", document) : Matrix();
    return read.isEmpty() ? 0 : read.rows;
} catch (const Fault&) {
    return 1;
}

std::vector<PlacedMatrix> chooseMatrices(std::span<const MatrixLayer> layers, Document& document,
                                         const Choices& choices, SampleContents& sample) {
    const std::string& file = document.file().name;
    std::vector<LayerOffer> offers;
    for (const MatrixLayer& layer : layers) {
        offers.push_back({layer.name, [&] {
                              ValueSample whole;
                              for (const auto& [name, object] : layer.parts) {
                                  ValueSample part = matrixOf(*object, name, document).sample(document);
                                  if (whole.nonZeros.empty()) whole.nonZeros = std::move(part.nonZeros);
                                  whole.entries += part.entries;
                                  whole.cells += part.cells;
                                  whole.features = std::max(whole.features, part.features);
                              }
                              return whole;
                          }});
    }
    std::vector<PlacedMatrix> matrices;
    for (const auto& [name, object] : layers[chooseLayer(offers, file, choices, sample)].parts)
        matrices.push_back({name, matrixOf(*object, name, document)});
    limits::check(limits::entries, sample.entries, file);
    return matrices;
}

Texts namesOrNone(const Object& names, std::int64_t count, Document& document) {
    return names.length() == count && (names.type == Type::texts || names.numbers) ? document.textsOf(names) : Texts();
}

Texts attachWhole(PlacedMatrix placed, Texts cells, Texts features, Document& document, SampleContents& sample) {
    const std::string& file = document.file().name;
    const Matrix& matrix = placed.matrix;
    if (matrix.isEmpty())
        throw InputError(file + " has no cells or no genes. Leave this sample out, or export it again.");
    placed.cellOf.resize(placed.cellsAreRows ? matrix.rows : matrix.columns);
    placed.featureOf.resize(placed.cellsAreRows ? matrix.columns : matrix.rows);
    limits::check(limits::genes, std::ssize(placed.featureOf), file);
    std::iota(placed.cellOf.begin(), placed.cellOf.end(), 0);
    std::iota(placed.featureOf.begin(), placed.featureOf.end(), 0);
    sample.barcodes = cells.empty() ? numberedCells(placed.cellOf.size(), file, sample) : std::move(cells);
    nameUnnamedCells(sample, file);
    if (features.empty()) {
        sample.notes.push_back(
            file + " does not name its genes, so they are numbered from gene_1, and no cell type can be named.");
        for (const int feature : placed.featureOf) features.push_back("gene_" + std::to_string(feature + 1));
    }
    sample.features = {features, features};
    sample.source = sourceOf(document.file(), {std::move(placed)});
    return features;
}

void addEmbedding(const std::string& name, const Object& embedding, Document& document, SampleContents& sample) {
    if (!embedding.isNumeric() || embedding.slot("dim").length() != 2 || !isUtf8Text(name)) return;
    const Matrix matrix = matrixOf(embedding, name, document);
    if (matrix.columns != 2) return;
    const Texts cells = namesOrNone(*matrix.rowNames, matrix.rows, document);
    std::vector<int> rows = rowsOfCells(sample.barcodes, cells);
    // A SingleCellExperiment goes by order, and may have renamed its cells since.
    if (matrix.rows == std::ssize(rows) && std::ranges::count(rows, unassigned) == std::ssize(rows))
        std::iota(rows.begin(), rows.end(), 0);
    addMap(sample, document.file().name, name, rows, [&] {
        const std::vector<double> byAxis = document.numbersOf(embedding);
        std::vector<float> positions;
        for (std::size_t place = 0; place < byAxis.size(); ++place) {
            const double value = byAxis[place % 2 * matrix.rows + place / 2];
            positions.push_back(std::abs(value) < 1e38 ? static_cast<float>(value) : NAN);
        }
        return positions;
    });
}

}  // namespace cellproof::rdata
