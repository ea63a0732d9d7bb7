#include "study/fields.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

#include "base/error.hpp"
#include "study/study.hpp"

namespace cellproof {
namespace {

static_assert(std::endian::native == std::endian::little);

template <typename T>
constexpr auto subtypeOf = static_cast<std::uint64_t>(std::is_same_v<T, int>             ? ArrayType::int32
                                                      : std::is_same_v<T, std::int8_t>   ? ArrayType::int8
                                                      : std::is_same_v<T, std::uint32_t> ? ArrayType::clusters
                                                      : std::is_same_v<T, float>         ? ArrayType::float32
                                                                                         : ArrayType::float64);

}  // namespace

void refuseSavedWork(const std::string& place) {
    throw InputError("The saved work is damaged at “" + place +
                     "”. Use another copy of it, or open the counts and run the study again.");
}

int Fields::cells() const {
    return study.get<Cells>().count();
}

int Fields::loadedCells() const {
    return study.get<Loaded>().counts.cells();
}

int Fields::genes() const {
    return study.source().genes().count();
}

FieldWriter::FieldWriter(const Study& study, Json& record) : Fields(study), record_(record = Json::object()) {
    // An object that outgrows its room copies its arrays.
    constexpr int usualFields = 16;
    record.get_ref<Json::object_t&>().reserve(usualFields);
}

template <typename T>
void FieldWriter::numbers(const std::string& name, const std::vector<T>& values, int /*size*/) {
    const auto* bytes = reinterpret_cast<const std::uint8_t*>(values.data());
    record_[name] = Json::binary(std::vector(bytes, bytes + values.size() * sizeof(T)), subtypeOf<T>);
}

void FieldWriter::partition(const std::string& name, const Partition& value, Unassigned /*loose*/, int /*cells*/) {
    const std::span words = value.clusterOf.words();
    numbers(name, std::vector(words.begin(), words.end()), anySize);
}

void FieldWriter::points(const std::string& name, const Points& value, int /*count*/, int dimensions) {
    // Straight into the record: a million cells' points are too large for one more copy.
    const std::size_t rowBytes = dimensions * sizeof(float);
    std::vector<std::uint8_t> bytes(value.count() * rowBytes);
    for (int i = 0; i < value.count(); ++i) std::memcpy(bytes.data() + i * rowBytes, value.row(i), rowBytes);
    record_[name] = Json::binary(std::move(bytes), subtypeOf<float>);
}

void FieldReader::require(const std::string& name, bool holds) const {
    if (!holds) refuseSavedWork(place_ + "/" + name);
}

const Json& FieldReader::field(const std::string& name) const {
    require(name, record_.contains(name));
    return record_.at(name);
}

void FieldReader::value(const std::string& name, int& whole, int least, int most) {
    require(name, field(name).is_number_integer() && field(name) >= least && field(name) <= most);
    whole = field(name);
}

template <typename T>
void FieldReader::numbers(const std::string& name, std::vector<T>& values, int size) {
    require(name, field(name).is_binary());
    const auto& bytes = field(name).get_binary();
    require(name, bytes.subtype() == subtypeOf<T> && bytes.size() % sizeof(T) == 0);
    values.resize(bytes.size() / sizeof(T));
    std::copy(bytes.begin(), bytes.end(), reinterpret_cast<std::uint8_t*>(values.data()));
    require(name, size == anySize || std::ssize(values) == size);
    require(name, std::ranges::all_of(values, [](T value) { return std::isfinite(value); }));
}

void FieldReader::places(const std::string& name, std::vector<int>& values, int limit) {
    numbers(name, values, anySize);
    require(name, std::ranges::all_of(values, [&](int value) { return value >= 0 && value < limit; }));
}

void FieldReader::partition(const std::string& name, Partition& value, Unassigned loose, int cells) {
    if (cells == anySize) cells = Fields::cells();
    require(name, field(name).is_binary());
    std::vector<int> clusterOf;
    if (const auto subtype = field(name).get_binary().subtype(); subtype == subtypeOf<std::uint32_t>) {
        std::vector<std::uint32_t> words;
        numbers(name, words, anySize);
        const auto packed = ClusterNumbers::fromWords(std::move(words), cells);
        require(name, packed.has_value());
        clusterOf = packed->list();
    } else if (subtype == subtypeOf<std::int8_t>) {
        std::vector<std::int8_t> bytes;
        numbers(name, bytes, cells);
        clusterOf.assign(bytes.begin(), bytes.end());
    } else {
        numbers(name, clusterOf, cells);
    }
    for (const int cluster : clusterOf) {
        if (cluster == unassigned && loose == Unassigned::allowed) continue;
        if (cluster < 0 || cluster >= cells) require(name, false);
        if (cluster >= value.clusters()) value.sizes.resize(cluster + 1);
        ++value.sizes[cluster];
    }
    require(name, std::ranges::count(value.sizes, 0) == 0);
    value.clusterOf = ClusterNumbers(clusterOf);
}

void FieldReader::points(const std::string& name, Points& value, int count, int dimensions) {
    std::vector<float> rows;
    numbers(name, rows, anySize);
    require(name, std::ssize(rows) == static_cast<std::int64_t>(count) * dimensions);
    value = Points(count, dimensions);
    for (int i = 0; i < count; ++i) {
        std::copy_n(rows.data() + static_cast<std::size_t>(i) * dimensions, dimensions, value.row(i));
    }
}

template void FieldWriter::numbers(const std::string&, const std::vector<int>&, int);
template void FieldWriter::numbers(const std::string&, const std::vector<float>&, int);
template void FieldWriter::numbers(const std::string&, const std::vector<double>&, int);
template void FieldReader::numbers(const std::string&, std::vector<int>&, int);
template void FieldReader::numbers(const std::string&, std::vector<float>&, int);
template void FieldReader::numbers(const std::string&, std::vector<double>&, int);

}  // namespace cellproof
