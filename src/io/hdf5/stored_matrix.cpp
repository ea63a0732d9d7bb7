#include "io/hdf5/stored_matrix.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "base/text.hpp"
#include "io/hdf5/array.hpp"
#include "io/hdf5/file.hpp"
#include "io/hdf5/window.hpp"
#include "io/limits.hpp"

namespace cellproof::hdf5 {
namespace {

constexpr std::int64_t tileValues = 1 << 21;

class StoredSource : public MatrixSource {
public:
    StoredSource(StoredFile file, StoredMatrix matrix) : file_(std::move(file)), matrix_(std::move(matrix)) {}

    void read(CountSink& sink, const Task& task) const override {
        readFile(file_, Length::trusted, task, [&](const Node& root) {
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
        if (value < 0 || !std::isfinite(value)) failOnValue(value);
        sink.add(matrix_.cellsAreRows ? row : column, matrix_.cellsAreRows ? column : row, value);
    }

    [[noreturn]] void failOnValue(float value) const {
        throw InputError(file_.name + " has " + (std::isfinite(value) ? "negative" : "missing or infinite") +
                         " values in " + matrix_.path +
                         ", so they are not counts. Choose another layer, or save the file with its counts.");
    }

    void readSparse(const Node& group, CountSink& sink, const Task& task) const {
        const auto offsets = Array(group.child("indptr")).numbers<std::int64_t>();
        Window<int> indices(group.child("indices"));
        Window<float> data(group.child("data"));
        if (std::ssize(offsets) != matrix_.rows + 1 || offsets[0] != 0 || !std::ranges::is_sorted(offsets) ||
            offsets.back() != data.length() || indices.length() != data.length()) {
            throw Fault(group.path() + "/indptr does not fit the matrix's shape and entries");
        }
        const auto rows = static_cast<int>(matrix_.cellsAreRows ? std::ssize(sink.wantedCells()) : matrix_.rows);
        std::int64_t nextReport = 0;
        for (int i = 0; i < rows; ++i) {
            const int row = matrix_.cellsAreRows ? sink.wantedCells()[i] : i;
            for (std::int64_t at = offsets[row]; at < offsets[row + 1];) {
                if (at >= nextReport) {
                    task.report(static_cast<double>(at) / static_cast<double>(data.length()));
                    nextReport = at + windowValues;
                }
                const std::span<const int> columns = indices.from(at);
                const std::span<const float> values = data.from(at);
                const auto count = static_cast<int>(
                    std::min<std::int64_t>(offsets[row + 1] - at, std::min(columns.size(), values.size())));
                for (int k = 0; k < count; ++k) {
                    if (columns[k] < 0 || columns[k] >= matrix_.columns) {
                        throw Fault(group.path() + "/indices points outside the matrix");
                    }
                    add(row, columns[k], values[k], sink);
                }
                at += count;
            }
        }
    }

    /// Tiles follow the order of the file, and those without a wanted cell are skipped.
    void readDense(const Array& array, CountSink& sink, const Task& task) const {
        if (array.shape() != std::vector{matrix_.rows, matrix_.columns}) throw Fault(array.path() + " has changed");
        const auto width = std::min(matrix_.columns, inWholeChunks(tileValues / array.chunk()[0], array.chunk()[1]));
        const auto height = inWholeChunks(tileValues / width, array.chunk()[0]);
        std::vector<int> features(matrix_.features());
        std::iota(features.begin(), features.end(), 0);
        const std::span<const int> wantedRows = matrix_.cellsAreRows ? sink.wantedCells() : features;
        const std::span<const int> wantedColumns = matrix_.cellsAreRows ? features : sink.wantedCells();
        const auto within = [](std::span<const int> wanted, std::int64_t start, std::int64_t length) {
            return std::span(std::ranges::lower_bound(wanted, start), std::ranges::lower_bound(wanted, start + length));
        };
        std::vector<float> tile;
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
                    for (const int column : columns) add(row, column, values[column - columns[0]], sink);
                }
            }
        }
    }

    StoredFile file_;
    StoredMatrix matrix_;
};

}  // namespace

StoredMatrix denseMatrix(Node node, bool cellsAreRows) {
    const Array array(std::move(node));
    if (array.shape().size() != 2) throw Fault(array.path() + " is not a matrix");
    return {.path = array.path(), .cellsAreRows = cellsAreRows, .rows = array.shape()[0], .columns = array.shape()[1]};
}

ValueSample sampleValues(const Node& root, const StoredMatrix& matrix) {
    constexpr int places = 8;
    const auto stretchAt = [](int place, std::int64_t most, std::int64_t whole) {
        const std::int64_t length = std::min(most, whole);
        return Stretch{(whole - length) / (places - 1) * place, length};
    };
    const Array array(root.child(matrix.isSparse ? matrix.path + "/data" : matrix.path));
    ValueSample sample;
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
    sample.entries = matrix.isSparse ? array.length() : std::llround(share * matrix.rows * matrix.columns);
    return sample;
}

void attachMatrix(const StoredFile& file, const StoredMatrix& matrix, SampleContents& sample) {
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

}  // namespace cellproof::hdf5
