#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <string>

#include "base/annotation.hpp"
#include "base/task.hpp"
#include "io/hdf5/library.hpp"
#include "io/input.hpp"
#include "matrix/count_matrix.hpp"

namespace cellproof::hdf5 {

/// Deflating is slow, so it serves only a file whose counts are few enough to be deflated too.
enum class Packing : std::uint8_t { none, deflate };
Packing packingFor(const CountMatrix& counts);

/// The text of each row. It must outlast the call that is given it.
using TextOfRow = std::function<const std::string&(int row)>;

/// A group of an .h5ad that is being written. Each member gets the attributes by which AnnData knows its encoding.
/// Names have no slash. Everything here throws Fault.
class Writer {
public:
    Writer(Handle group, Packing packing) : group_(std::move(group)), packing_(packing) {}

    Writer dictionary(const std::string& name) const;

    /// A data frame, to which the caller adds these columns.
    Writer frame(const std::string& name, int rows, const TextOfRow& index, std::span<const std::string> columns) const;
    Writer frame(const std::string& name, std::span<const std::string> index,
                 std::span<const std::string> columns) const;

    void text(const std::string& name, const std::string& value) const;
    void integer(const std::string& name, int value) const;
    void texts(const std::string& name, std::span<const std::string> values) const;
    void texts(const std::string& name, int rows, const TextOfRow& textOf) const;
    void booleans(const std::string& name, std::span<const std::int8_t> values) const;
    /// A categorical, or the numbers of a measurement.
    void column(const std::string& name, const Annotation& column) const;

    /// A list or, given `columns`, a table row by row. `Number` is int, float or double.
    template <typename Number>
    void numbers(const std::string& name, std::span<const Number> values, int columns = 0) const;
    template <typename Number>
    void numbers(const std::string& name, const std::vector<Number>& values, int columns = 0) const {
        numbers(name, std::span(values), columns);
    }

    /// A table that is written a few rows at a time.
    void table(const std::string& name, int rows, int columns, const std::function<const float*(int row)>& rowAt) const;

    /// CSR with a row for each cell, streamed.
    void sparse(const std::string& name, const CountMatrix& matrix, const Task& task) const;

private:
    Handle group_;
    Packing packing_;
};

/// Gives `fill` the root of a new file, under the library's lock. The file appears only when it is whole.
/// Throws InputError if it cannot be written.
void writeFile(const InputFile& file, Packing packing, const std::function<void(const Writer&)>& fill);

}  // namespace cellproof::hdf5
