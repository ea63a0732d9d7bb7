#include "io/hdf5/writer.hpp"

#include <algorithm>
#include <array>
#include <limits>

#include "base/error.hpp"
#include "base/lists.hpp"
#include "base/measurement.hpp"
#include "base/select.hpp"
#include "io/whole_file.hpp"

namespace cellproof::hdf5 {
namespace {

constexpr hsize_t fewestValuesToPack = 256;
constexpr hsize_t mostValuesToPack = 3'000'000;  // Deflating more would take seconds.
constexpr hsize_t valuesInChunk = 1 << 16;
constexpr std::size_t valuesInWrite = 1 << 20;

using Extent = std::vector<hsize_t>;

Handle writtenTextType() {
    Handle type(H5Tcopy(H5T_C_S1), "text");
    check(H5Tset_size(*type, H5T_VARIABLE), "text");
    check(H5Tset_cset(*type, H5T_CSET_UTF8), "text");
    return type;
}

/// As h5py stores NumPy's.
Handle writtenBooleanType() {
    Handle type(H5Tenum_create(H5T_NATIVE_INT8), "a boolean");
    const std::int8_t no = 0;
    const std::int8_t yes = 1;
    check(H5Tenum_insert(*type, "FALSE", &no), "a boolean");
    check(H5Tenum_insert(*type, "TRUE", &yes), "a boolean");
    return type;
}

Handle spaceOfExtent(const Extent& extent) {
    return {H5Screate_simple(static_cast<int>(extent.size()), extent.data(), nullptr), "a shape"};
}

/// Without the time, so that equal content gives equal bytes.
Handle timelessSettings(hid_t kind) {
    Handle settings(H5Pcreate(kind), "a setting");
    check(H5Pset_obj_track_times(*settings, false), "a setting");
    return settings;
}

std::vector<const char*> lettersOfTexts(std::span<const std::string> texts) {
    std::vector<const char*> letters;
    for (const std::string& text : texts) letters.push_back(text.c_str());
    return letters;
}

void setAttribute(hid_t object, const char* name, hid_t type, const Extent& extent, const void* values) {
    const Handle attribute(H5Acreate2(object, name, type, *spaceOfExtent(extent), H5P_DEFAULT, H5P_DEFAULT), name);
    if (values != nullptr) check(H5Awrite(*attribute, type, values), name);
}

void setTextAttribute(hid_t object, const char* name, const char* value) {
    setAttribute(object, name, *writtenTextType(), {}, static_cast<const void*>(&value));
}

void setEncoding(hid_t object, const char* type, const char* version) {
    setTextAttribute(object, "encoding-type", type);
    setTextAttribute(object, "encoding-version", version);
}

Handle newGroup(hid_t parent, const std::string& name, const char* encoding, const char* version) {
    Handle group(H5Gcreate2(parent, name.c_str(), H5P_DEFAULT, *timelessSettings(H5P_GROUP_CREATE), H5P_DEFAULT), name);
    setEncoding(*group, encoding, version);
    return group;
}

/// Counts have a digest of their own, so they need no checksum.
enum class Checksum { none, added };

Handle newArray(hid_t parent, const std::string& name, hid_t type, const Extent& extent, Packing packing,
                Checksum checksum) {
    const Handle settings = timelessSettings(H5P_DATASET_CREATE);
    const hsize_t width = extent.size() == 2 ? extent[1] : 1;
    const hsize_t values = extent.empty() ? 1 : extent[0] * width;
    const bool packs = packing == Packing::deflate && values <= mostValuesToPack;
    if (values >= fewestValuesToPack && H5Tget_class(type) != H5T_STRING && (packs || checksum == Checksum::added)) {
        const std::array chunk{std::clamp<hsize_t>(valuesInChunk / width, 1, extent[0]), width};
        check(H5Pset_chunk(*settings, static_cast<int>(extent.size()), chunk.data()), name);
        if (packs) check(H5Pset_shuffle(*settings), name);
        check(packs ? H5Pset_deflate(*settings, 1) : H5Pset_fletcher32(*settings), name);
    }
    return {H5Dcreate2(parent, name.c_str(), type, *spaceOfExtent(extent), H5P_DEFAULT, *settings, H5P_DEFAULT), name};
}

/// Writes `values` if there are any.
Handle writeWhole(hid_t parent, const std::string& name, const char* encoding, hid_t type, const Extent& extent,
                  const void* values, Packing packing = Packing::none) {
    Handle array = newArray(parent, name, type, extent, packing, Checksum::added);
    setEncoding(*array, encoding, "0.2.0");
    if (values != nullptr) check(H5Dwrite(*array, type, H5S_ALL, H5S_ALL, H5P_DEFAULT, values), name);
    return array;
}

/// Whole rows, from `firstRow` on.
void writeStretch(hid_t array, hid_t type, hsize_t firstRow, const Extent& extent, const void* values) {
    const Handle inFile(H5Dget_space(array), "a matrix");
    const std::array<hsize_t, 2> start{firstRow, 0};
    check(H5Sselect_hyperslab(*inFile, H5S_SELECT_SET, start.data(), nullptr, extent.data(), nullptr), "a matrix");
    check(H5Dwrite(array, type, *spaceOfExtent(extent), *inFile, H5P_DEFAULT, values), "a matrix");
}

[[gnu::noinline]] void decodeRow(const CountMatrix& matrix, int cell, int* genes, float* values) {
    matrix.forEachEntry(cell, [&](int gene, float value) {
        *genes++ = gene;
        *values++ = value;
    });
}

void createAndFill(const std::string& path, Packing packing, const std::function<void(const Writer&)>& fill) {
    const Handle access(H5Pcreate(H5P_FILE_ACCESS), path);
    // The earliest layout takes kilobytes for each group.
    check(H5Pset_libver_bounds(*access, H5F_LIBVER_V110, H5F_LIBVER_V110), path);
    const Handle file(H5Fcreate(path.c_str(), H5F_ACC_TRUNC, *timelessSettings(H5P_FILE_CREATE), *access), path);
    Handle root(H5Gopen2(*file, "/", H5P_DEFAULT), path);
    setEncoding(*root, "anndata", "0.1.0");
    fill(Writer(std::move(root), packing));
    check(H5Fflush(*file, H5F_SCOPE_LOCAL), path);
}

}  // namespace

Packing packingFor(const CountMatrix& counts) {
    return counts.nonzeros() <= mostValuesToPack ? Packing::deflate : Packing::none;
}

Writer Writer::dictionary(const std::string& name) const {
    return {newGroup(*group_, name, "dict", "0.1.0"), packing_};
}

Writer Writer::frame(const std::string& name, std::span<const std::string> index,
                     std::span<const std::string> columns) const {
    return frame(name, static_cast<int>(index.size()), [&](int row) -> auto& { return index[row]; }, columns);
}

Writer Writer::frame(const std::string& name, int rows, const TextOfRow& index,
                     std::span<const std::string> columns) const {
    Writer frame(newGroup(*group_, name, "dataframe", "0.2.0"), packing_);
    setTextAttribute(*frame.group_, "_index", "_index");
    setAttribute(*frame.group_, "column-order", *writtenTextType(), {columns.size()},
                 static_cast<const void*>(lettersOfTexts(columns).data()));
    frame.texts("_index", rows, index);
    return frame;
}

void Writer::text(const std::string& name, const std::string& value) const {
    const char* letters = value.c_str();
    writeWhole(*group_, name, "string", *writtenTextType(), {}, static_cast<const void*>(&letters));
}

void Writer::integer(const std::string& name, int value) const {
    writeWhole(*group_, name, "numeric-scalar", H5T_NATIVE_INT32, {}, &value);
}

void Writer::texts(const std::string& name, std::span<const std::string> values) const {
    texts(name, static_cast<int>(values.size()), [&](int row) -> auto& { return values[row]; });
}

void Writer::texts(const std::string& name, int rows, const TextOfRow& textOf) const {
    const Handle type = writtenTextType();
    const Handle array = writeWhole(*group_, name, "string-array", *type, {static_cast<hsize_t>(rows)}, nullptr);
    for (int row = 0; row < rows;) {
        std::vector<const char*> letters;
        while (row < rows && letters.size() < valuesInChunk) letters.push_back(textOf(row++).c_str());
        writeStretch(*array, *type, row - letters.size(), {letters.size()}, static_cast<const void*>(letters.data()));
    }
}

void Writer::table(const std::string& name, int rows, int columns,
                   const std::function<const float*(int)>& rowAt) const {
    const auto width = static_cast<hsize_t>(columns);
    const Handle array =
        writeWhole(*group_, name, "array", H5T_NATIVE_FLOAT, {static_cast<hsize_t>(rows), width}, nullptr, packing_);
    std::vector<float> values;
    for (int row = 0; row < rows;) {
        for (values.clear(); row < rows && values.size() + width <= valuesInChunk;)
            appendAll(values, std::span(rowAt(row++), columns));
        writeStretch(*array, H5T_NATIVE_FLOAT, row - values.size() / width, {values.size() / width, width},
                     values.data());
    }
}

void Writer::booleans(const std::string& name, std::span<const std::int8_t> values) const {
    writeWhole(*group_, name, "array", *writtenBooleanType(), {values.size()}, values.data(), packing_);
}

void Writer::column(const std::string& name, const Annotation& given) const {
    if (given.measured) {
        const std::vector<double> values = given.measured->all();
        return given.measured->single() ? numbers(name, asFloats(values)) : numbers(name, values);
    }
    const Annotation column = given.inOrder();
    const Writer group(newGroup(*group_, name, "categorical", "0.2.0"), packing_);
    const std::int8_t ordered = 0;
    setAttribute(*group.group_, "ordered", *writtenBooleanType(), {}, &ordered);
    group.texts("categories", column.levels);
    group.numbers("codes", column.levelOf);
}

template <typename Number>
void Writer::numbers(const std::string& name, std::span<const Number> values, int columns) const {
    const hid_t real = sizeof(Number) == 4 ? H5T_NATIVE_FLOAT : H5T_NATIVE_DOUBLE;
    const auto width = static_cast<hsize_t>(columns);
    writeWhole(*group_, name, "array", std::is_integral_v<Number> ? H5T_NATIVE_INT32 : real,
               columns == 0 ? Extent{values.size()} : Extent{values.size() / width, width}, values.data(), packing_);
}

template void Writer::numbers(const std::string&, std::span<const int>, int) const;
template void Writer::numbers(const std::string&, std::span<const float>, int) const;
template void Writer::numbers(const std::string&, std::span<const double>, int) const;

void Writer::sparse(const std::string& name, const CountMatrix& matrix, const Task& task) const {
    const Handle group = newGroup(*group_, name, "csr_matrix", "0.1.0");
    const std::array<std::int64_t, 2> shape{matrix.cells(), matrix.genes()};
    setAttribute(*group, "shape", H5T_NATIVE_INT64, {2}, shape.data());
    std::vector<std::int64_t> offsets{0};
    for (int cell = 0; cell < matrix.cells(); ++cell) offsets.push_back(offsets.back() + matrix.detected(cell));
    const auto total = static_cast<hsize_t>(offsets.back());
    const hid_t offsetType = total > std::numeric_limits<int>::max() ? H5T_NATIVE_INT64 : H5T_NATIVE_INT32;
    writeStretch(*newArray(*group, "indptr", offsetType, {offsets.size()}, packing_, Checksum::added), H5T_NATIVE_INT64,
                 0, {offsets.size()}, offsets.data());

    const Handle data = newArray(*group, "data", H5T_NATIVE_FLOAT, {total}, packing_, Checksum::none);
    const Handle indices = newArray(*group, "indices", H5T_NATIVE_INT32, {total}, packing_, Checksum::none);
    std::vector<float> values(std::min<hsize_t>(total, valuesInWrite + matrix.genes()));
    std::vector<int> genes(values.size());
    std::size_t filled = 0;
    for (int cell = 0; cell < matrix.cells(); ++cell) {
        decodeRow(matrix, cell, genes.data() + filled, values.data() + filled);
        filled += matrix.detected(cell);
        if (filled == 0 || (filled < valuesInWrite && cell + 1 < matrix.cells())) continue;
        const hsize_t start = offsets[cell + 1] - filled;
        writeStretch(*data, H5T_NATIVE_FLOAT, start, {filled}, values.data());
        writeStretch(*indices, H5T_NATIVE_INT32, start, {filled}, genes.data());
        filled = 0;
        task.report(static_cast<double>(cell + 1) / matrix.cells());
    }
}

void writeFile(const InputFile& file, Packing packing, const std::function<void(const Writer&)>& fill) {
    const auto lock = lockLibrary();
    writeWholeFile(file, [&](const std::string& path) { createAndFill(path, packing, fill); });
}

}  // namespace cellproof::hdf5
