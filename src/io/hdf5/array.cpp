#include "io/hdf5/array.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <cstring>

#include "base/text.hpp"
#include "io/limits.hpp"
#include "io/utf8.hpp"

namespace cellproof::hdf5 {
namespace {

constexpr double greatestCompression = 1100;  // Deflate reaches 1,032 to 1, and LZF 88.
constexpr double largestChunk = 512 << 20;
constexpr std::size_t textBatchBytes = 16 << 20;

Handle typeOf(const Node& node, const std::string& field) {
    if (H5Iget_type(node.id()) != H5I_DATASET) throw Fault(node.path() + " is not an array");
    Handle whole(H5Dget_type(node.id()), node.path());
    if (field.empty()) return whole;
    const int member = check(H5Tget_member_index(*whole, field.c_str()), node.path());
    return {H5Tget_member_type(*whole, member), node.path()};
}

void checkStorage(hid_t settings, const std::string& path) {
    if (H5Pget_layout(settings) == H5D_VIRTUAL || H5Pget_external_count(settings) != 0) {
        throw Fault(path + " keeps its values in another file");
    }
    for (int i = 0; i < H5Pget_nfilters(settings); ++i) {
        const H5Z_filter_t filter = H5Pget_filter2(settings, i, nullptr, nullptr, nullptr, 0, nullptr, nullptr);
        if (H5Zfilter_avail(filter) > 0) continue;
        throw Fault(path + " is compressed with HDF5 filter " + std::to_string(filter) +
                    ", and only gzip and LZF can be unpacked");
    }
}

template <typename Number>
hid_t nativeType() {
    if (std::is_integral_v<Number>) return sizeof(Number) == 4 ? H5T_NATIVE_INT32 : H5T_NATIVE_INT64;
    return sizeof(Number) == 4 ? H5T_NATIVE_FLOAT : H5T_NATIVE_DOUBLE;
}

template <typename Number>
Texts asTexts(const std::vector<Number>& numbers) {
    Texts texts;
    texts.reserve(numbers.size());
    std::array<char, 32> digits{};
    for (const Number number : numbers) {
        char* end = std::to_chars(digits.data(), digits.data() + digits.size(), number).ptr;
        texts.emplace_back(digits.data(), std::isnan(number) ? digits.data() : end);
    }
    return texts;
}

}  // namespace

Array::Array(Node node, std::string field)
    : node_(std::move(node)),
      field_(std::move(field)),
      path_(node_.path() + (field_.empty() ? "" : "/" + field_)),
      type_(typeOf(node_, field_)) {
    const Handle settings(H5Dget_create_plist(node_.id()), path_);
    checkStorage(*settings, path_);
    std::array<hsize_t, H5S_MAX_RANK> sizes{};
    const Handle space(H5Dget_space(node_.id()), path_);
    const int rank = check(H5Sget_simple_extent_dims(*space, sizes.data(), nullptr), path_);
    shape_.assign(sizes.begin(), sizes.begin() + rank);
    sizes.fill(1);
    if (H5Pget_layout(*settings) == H5D_CHUNKED) check(H5Pget_chunk(*settings, rank, sizes.data()), path_);
    chunk_.assign(sizes.begin(), sizes.begin() + rank);

    double chunkBytes = H5Tget_size(*typeOf(node_, ""));
    for (int axis = 0; axis < rank; ++axis) {
        if (shape_[axis] < 0 || chunk_[axis] < 1) throw Fault(path_ + " is damaged");
        chunkBytes *= static_cast<double>(chunk_[axis]);
    }
    if (chunkBytes > largestChunk) throw Fault(path_ + " is stored in chunks of over 512 MB");
}

Texts Array::fieldNames() const {
    if (H5Tget_class(*type_) != H5T_COMPOUND) throw Fault(path_ + " is not a table");
    Texts names;
    for (int member = 0; member < H5Tget_nmembers(*type_); ++member) {
        char* name = H5Tget_member_name(*type_, member);
        names.emplace_back(name != nullptr ? name : "");
        H5free_memory(name);
    }
    return names;
}

std::int64_t Array::length() const {
    if (shape_.size() != 1) throw Fault(path_ + " is not a list");
    if (static_cast<double>(shape_[0]) * H5Tget_size(*type_) > greatestCompression * node_.fileLength()) {
        throw Fault(path_ + " claims " + countOf(shape_[0], "value") + ", more than the file can hold");
    }
    return shape_[0];
}

int Array::lengthForMemory() const {
    const double bytes = static_cast<double>(length()) * H5Tget_size(*type_);
    if (bytes > 1e6 + greatestCompression * H5Dget_storage_size(node_.id())) {
        throw Fault(path_ + " claims " + countOf(length(), "value") + ", more than it stores");
    }
    if (length() > limits::cells.most + 1) {
        throw Fault(path_ + " has " + countOf(length(), "value") + ", and the limit is " +
                    withCommas(limits::cells.most));
    }
    return static_cast<int>(length());
}

void Array::readAs(hid_t type, std::initializer_list<Stretch> box, void* values) const {
    if (box.size() != shape_.size()) throw Fault(path_ + " has the wrong number of dimensions");
    std::vector<hsize_t> starts;
    std::vector<hsize_t> lengths;
    for (const Stretch stretch : box) {
        if (stretch.length == 0) return;
        starts.push_back(stretch.start);
        lengths.push_back(stretch.length);
    }
    const Handle inFile(H5Dget_space(node_.id()), path_);
    check(H5Sselect_hyperslab(*inFile, H5S_SELECT_SET, starts.data(), nullptr, lengths.data(), nullptr), path_);
    const Handle inMemory(H5Screate_simple(static_cast<int>(box.size()), lengths.data(), nullptr), path_);
    const Handle element(field_.empty() ? H5Tcopy(type) : H5Tcreate(H5T_COMPOUND, H5Tget_size(type)), path_);
    if (!field_.empty()) check(H5Tinsert(*element, field_.c_str(), 0, type), path_);
    check(H5Dread(node_.id(), *element, *inMemory, *inFile, H5P_DEFAULT, values), path_);
}

template <typename Number>
void Array::read(std::initializer_list<Stretch> box, std::vector<Number>& values) const {
    const H5T_class_t kind = H5Tget_class(*type_);
    if (kind != H5T_INTEGER && kind != H5T_FLOAT && kind != H5T_ENUM) throw Fault(path_ + " does not hold numbers");
    std::int64_t count = 1;
    for (const Stretch stretch : box) count *= stretch.length;
    values.resize(count);
    readAs(nativeType<Number>(), box, values.data());
}

template <typename Number>
std::vector<Number> Array::numbers() const {
    std::vector<Number> values;
    read({{0, lengthForMemory()}}, values);
    return values;
}

template void Array::read(std::initializer_list<Stretch>, std::vector<int>&) const;
template void Array::read(std::initializer_list<Stretch>, std::vector<float>&) const;
template void Array::read(std::initializer_list<Stretch>, std::vector<double>&) const;
template std::vector<float> Array::numbers() const;
template std::vector<int> Array::numbers() const;
template std::vector<std::int64_t> Array::numbers() const;

void Array::readSingle(hid_t type, void* value) const {
    if (H5Sget_simple_extent_type(*Handle(H5Dget_space(node_.id()), path_)) != H5S_SCALAR) {
        throw Fault(path_ + " is not a single value");
    }
    check(H5Dread(node_.id(), type, H5S_ALL, H5S_ALL, H5P_DEFAULT, value), path_);
}

std::string Array::text() const {
    if (H5Tis_variable_str(*type_) <= 0) throw Fault(path_ + " is not a text");
    char* letters = nullptr;
    readSingle(*Handle(H5Tget_native_type(*type_, H5T_DIR_DEFAULT), path_), static_cast<void*>(&letters));
    std::string text = letters != nullptr ? letters : "";
    H5free_memory(letters);
    return text;
}

int Array::integer() const {
    int value = 0;
    readSingle(H5T_NATIVE_INT32, &value);
    return value;
}

void Array::appendStrings(Stretch stretch, Texts& texts) const {
    if (H5Tis_variable_str(*type_) > 0) {
        struct Strings : std::vector<char*> {
            ~Strings() { std::ranges::for_each(*this, H5free_memory); }
        } strings;
        strings.resize(stretch.length);
        const Handle native(H5Tget_native_type(*type_, H5T_DIR_DEFAULT), path_);
        readAs(*native, {stretch}, static_cast<void*>(strings.data()));
        for (const char* letters : strings) texts.emplace_back(letters != nullptr ? letters : "");
        return;
    }
    const std::size_t width = H5Tget_size(*type_);
    const bool isSpacePadded = H5Tget_strpad(*type_) == H5T_STR_SPACEPAD;
    std::vector<char> letters(stretch.length * width);
    readAs(*type_, {stretch}, letters.data());
    for (std::size_t at = 0; at < letters.size(); at += width) {
        std::string& text = texts.emplace_back(&letters[at], strnlen(&letters[at], width));
        if (isSpacePadded) text.erase(text.find_last_not_of(' ') + 1);
    }
}

Texts Array::texts() const {
    const H5T_class_t kind = H5Tget_class(*type_);
    const std::size_t width = std::max<std::size_t>(1, H5Tget_size(*type_));
    if (kind == H5T_INTEGER) return asTexts(numbers<std::int64_t>());
    if (kind == H5T_FLOAT) return width <= sizeof(float) ? asTexts(numbers<float>()) : asTexts(numbers<double>());
    Texts texts;
    if (kind == H5T_ENUM && H5Tget_member_index(*type_, "TRUE") >= 0) {
        for (const int value : numbers<int>()) texts.emplace_back(value == 0 ? "False" : value == 1 ? "True" : "");
        return texts;
    }
    if (kind != H5T_STRING) throw Fault(path_ + " holds neither text nor numbers");
    const std::int64_t count = lengthForMemory();
    const std::int64_t batch = std::max<std::size_t>(1, textBatchBytes / width);
    texts.reserve(count);
    for (std::int64_t at = 0; at < count; at += batch) appendStrings({at, std::min(batch, count - at)}, texts);
    if (!std::ranges::all_of(texts, isUtf8Text)) throw Fault(path_ + " is not UTF-8 text");
    return texts;
}

}  // namespace cellproof::hdf5
