#include "io/store/stored_matrix.hpp"

#include <algorithm>
#include <cmath>

#include "base/lists.hpp"
#include "base/text.hpp"
#include "io/gene_batch.hpp"
#include "io/layer_choice.hpp"
#include "io/limits.hpp"
#include "io/store/array.hpp"
#include "io/store/sparse_rows.hpp"

namespace cellproof::store {
namespace {

constexpr std::int64_t tileValues = 1 << 21;

class StoredSource : public MatrixSource {
public:
    StoredSource(Store file, StoredMatrix matrix) : file_(std::move(file)), matrix_(std::move(matrix)) {}

    void read(CountSink& sink, const Task& task) const override {
        file_.read(task, [&](const Node& root) {
            if (matrix_.isSparse) {
                readSparse(root.child(matrix_.path), sink, task);
            } else {
                readDense(Array(root.child(matrix_.path)), sink, task);
            }
        });
        task.report(1);
    }

private:
    void add(int row, int column, float value, CountSink& sink) const {
        if (value == 0) return;
        requireCount(value, file_.name, matrix_.path);
        sink.add(matrix_.cellsAreRows ? row : column, matrix_.cellsAreRows ? column : row, value);
    }

    void readSparse(const Node& group, CountSink& sink, const Task& task) const {
        SparseRows stored(group, matrix_.columns);
        if (stored.rows() != matrix_.rows)
            throw Fault(group.path() + "/indptr does not fit the matrix's shape and entries");
        if (!matrix_.cellsAreRows) return readByGene(stored, sink, task);
        const std::span<const int> cells = sink.wantedCells();
        for (int i = 0; i < std::ssize(cells); ++i) {
            if (constexpr int cellsPerReport = 64; i % cellsPerReport == 0) task.report(1.0 * i / std::ssize(cells));
            sink.add(cells[i], countsIn(stored, cells[i]));
        }
    }

    std::span<const Entry> countsIn(SparseRows& stored, int row) const {
        const std::span<const Entry> entries = stored.row(row);
        if (stored.rowHasCounts()) return entries;
        for (const Entry entry : entries) requireCount(entry.value, file_.name, matrix_.path);
        return entries;
    }

    void readByGene(SparseRows& stored, CountSink& sink, const Task& task) const {
        GeneBatch filling(static_cast<int>(matrix_.columns)), filled = filling;
        for (int gene = 0; gene < matrix_.rows; std::swap(filling, filled)) {
            task.report(gene / static_cast<double>(matrix_.rows));
            task.quiet().forEach(2, [&](std::size_t role, int) {
                if (role == 1) return filled.moveTo(sink);
                for (; gene < matrix_.rows && !filling.full(); ++gene) filling.add(gene, countsIn(stored, gene));
            });
        }
        filled.moveTo(sink);
    }

    /// Tiles follow the order of the file, and those without a wanted cell are skipped.
    void readDense(const Array& array, CountSink& sink, const Task& task) const {
        if (array.shape() != std::vector{matrix_.rows, matrix_.columns}) throw Fault(array.path() + " has changed");
        const auto width = std::min(matrix_.columns, inWholeChunks(tileValues / array.chunk()[0], array.chunk()[1]));
        const auto height = inWholeChunks(tileValues / width, array.chunk()[0]);
        std::vector<int> features = allPlaces(matrix_.features());
        const std::span<const int> wantedRows = matrix_.cellsAreRows ? sink.wantedCells() : features;
        const std::span<const int> wantedColumns = matrix_.cellsAreRows ? features : sink.wantedCells();
        const auto within = [](std::span<const int> wanted, std::int64_t start, std::int64_t length) {
            return std::span(std::ranges::lower_bound(wanted, start), std::ranges::lower_bound(wanted, start + length));
        };
        std::vector<float> tile;
        std::vector<int> filled(width + 1);
        for (std::int64_t top = 0; top < matrix_.rows; top += height) {
            const auto rows = within(wantedRows, top, height);
            for (std::int64_t left = 0; left < matrix_.columns && !rows.empty(); left += width) {
                task.report(static_cast<double>(top) / static_cast<double>(matrix_.rows));
                const auto columns = within(wantedColumns, left, width);
                if (columns.empty()) continue;
                const int stride = columns.back() - columns[0] + 1;
                array.read({{rows[0], rows.back() - rows[0] + 1}, {columns[0], stride}}, tile);
                for (const int row : rows) {
                    const float* values = &tile[(row - rows[0]) * stride];
                    // Listed without a branch, because no processor can predict the zeros.
                    int* end = filled.data();
                    for (const int first = columns[0]; const int column : columns) {
                        *end = column;
                        end += values[column - first] != 0;
                    }
                    for (const int column : std::span(filled.data(), end))
                        add(row, column, values[column - columns[0]], sink);
                }
            }
        }
    }

    Store file_;
    StoredMatrix matrix_;
};

ValueSample sampleValues(const Node& node, const StoredMatrix& matrix) {
    constexpr int places = 8;
    const auto stretchAt = [](int place, std::int64_t most, std::int64_t whole) {
        const std::int64_t length = std::min(most, whole);
        return Stretch{(whole - length) / (places - 1) * place, length};
    };
    if (std::min(matrix.rows, matrix.columns) < 0) throw Fault(matrix.path + " is damaged");
    const Array array(matrix.isSparse ? node.child("data") : node);
    // A sparse matrix stores no run of zeros, so its writer has left out no chunk.
    if (matrix.isSparse && array.length() > places &&
        (array.lacksChunks() || Array(node.child("indices")).lacksChunks()))
        throw Fault(matrix.path + " lacks some of its chunks");
    ValueSample sample{.cells = matrix.cells(), .features = matrix.features()};
    std::vector<float> values;
    double seen = 0;
    for (int place = 0; place < places; ++place) {
        if (matrix.isSparse) {
            array.read({stretchAt(place, 8192, array.length())}, values);
        } else {
            array.read({stretchAt(place, 64, matrix.rows), stretchAt(place, 1024, matrix.columns)}, values);
        }
        seen += values.size();
        std::ranges::copy_if(values, std::back_inserter(sample.nonZeros),
                             [](float value) { return value != 0 && std::isfinite(value); });
    }
    const double share = sample.nonZeros.size() / std::max(1.0, seen);
    sample.entries =
        matrix.isSparse ? array.length() : std::llround(std::min(1e18, share * matrix.rows * matrix.columns));
    return sample;
}

}  // namespace

StoredMatrix denseMatrix(const Node& node, bool cellsAreRows) {
    const Array array(node);
    if (array.shape().size() != 2) throw Fault(array.path() + " is not a matrix");
    return {.path = array.path(), .cellsAreRows = cellsAreRows, .rows = array.shape()[0], .columns = array.shape()[1]};
}

StoredMatrix chooseStoredLayer(const Node& group, const Texts& matrices,
                               const std::function<StoredMatrix(const Node&)>& describe, const std::string& fileName,
                               const Choices& choices, SampleContents& sample) {
    std::vector<LayerOffer> layers;
    Texts paths;
    const auto offer = [&](const std::string& name, const std::string& path) {
        const auto look = [&, path] { return sampleValues(group.child(path), describe(group.child(path))); };
        const bool isTaken = std::ranges::count(layers, name, &LayerOffer::name) > 0;
        layers.push_back({isTaken ? path : name, look, path == matrices[0]});
        paths.push_back(path);
    };
    for (const std::string& path : matrices) {
        if (group.has(path)) offer(path.starts_with("raw") ? "raw" : path, path);
    }
    for (const std::string& name : group.namesIn("layers")) offer(name, "layers/" + name);
    return describe(group.child(paths[chooseLayer(layers, fileName, choices, sample)]));
}

void attachMatrix(const Store& file, const StoredMatrix& matrix, SampleContents& sample) {
    if (matrix.cells() != std::ssize(sample.barcodes) || matrix.features() != sample.features.count()) {
        throw Fault(matrix.path + " has " + countOf(matrix.cells(), "cell") + " and " +
                    countOf(matrix.features(), "gene") + ", but the file names " +
                    countOf(std::ssize(sample.barcodes), "cell") + " and " + countOf(sample.features.count(), "gene"));
    }
    if (matrix.rows == 0 || matrix.columns == 0) {
        throw InputError(file.name + " has no " + (matrix.cells() == 0 ? "cells" : "genes") +
                         ". Leave this sample out, or export it again.");
    }
    limits::check(limits::genes, matrix.features(), file.name);
    limits::check(limits::entries, sample.entries, file.name);
    sample.source = std::make_shared<StoredSource>(file, matrix);
}

}  // namespace cellproof::store
