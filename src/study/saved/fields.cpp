#include "study/saved/fields.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstring>
#include <limits>
#include <type_traits>

#include "base/error.hpp"
#include "study/saved_work.hpp"

namespace cellproof {

void refuseSavedWork(const std::string& place) {
    throw InputError("The saved work is damaged at “" + place +
                     "”. Use another copy of it, or open the counts and run the study again.");
}

Fields Fields::writing(Json& record) {
    // An object that outgrows its room copies its arrays.
    constexpr int usualFields = 16;
    record = Json::object();
    record.get_ref<Json::object_t&>().reserve(usualFields);
    return {&record, nullptr, ""};
}

void Fields::require(const std::string& name, bool holds) const {
    if (reads() && !holds) refuseSavedWork(place_ + "/" + name);
}

const Json& Fields::field(const std::string& name) const {
    require(name, source_->contains(name));
    return source_->at(name);
}

void Fields::whole(const std::string& name, int& value, int least, int most) {
    double exact = value;
    number(name, exact);
    require(name, exact >= least && exact <= most && exact == std::floor(exact));
    if (reads()) {
        value = static_cast<int>(exact);
    } else {
        (*target_)[name] = value;
    }
}

void Fields::number(const std::string& name, double& value) {
    if (reads()) {
        require(name, field(name).is_number() && std::isfinite(field(name).get<double>()));
        value = field(name).get<double>();
    } else {
        (*target_)[name] = value;
    }
}

void Fields::text(const std::string& name, std::string& value) {
    if (reads()) {
        require(name, field(name).is_string());
        value = field(name).get<std::string>();
    } else {
        (*target_)[name] = value;
    }
}

void Fields::texts(const std::string& name, std::vector<std::string>& values) {
    if (reads()) {
        const Json& list = field(name);
        require(name, list.is_array() && std::all_of(list.begin(), list.end(), std::mem_fn(&Json::is_string)));
        values = list.get<std::vector<std::string>>();
    } else {
        (*target_)[name] = values;
    }
}

void Fields::json(const std::string& name, Json& value) {
    if (reads()) {
        value = field(name);
    } else {
        (*target_)[name] = value;
    }
}

template <typename T>
void Fields::array(const std::string& name, std::vector<T>& values, int size) {
    static_assert(std::endian::native == std::endian::little);
    constexpr auto subtype = static_cast<std::uint64_t>(std::is_same_v<T, int>           ? ArrayType::int32
                                                        : std::is_same_v<T, std::int8_t> ? ArrayType::int8
                                                        : std::is_same_v<T, float>       ? ArrayType::float32
                                                                                         : ArrayType::float64);
    if (!reads()) {
        const auto* bytes = reinterpret_cast<const std::uint8_t*>(values.data());
        (*target_)[name] = Json::binary(std::vector(bytes, bytes + values.size() * sizeof(T)), subtype);
        return;
    }
    require(name, field(name).is_binary());
    const auto& bytes = field(name).get_binary();
    require(name, bytes.subtype() == subtype && bytes.size() % sizeof(T) == 0);
    values.resize(bytes.size() / sizeof(T));
    std::copy(bytes.begin(), bytes.end(), reinterpret_cast<std::uint8_t*>(values.data()));
    require(name, size == anySize || std::ssize(values) == size);
    require(name, std::ranges::all_of(values, [](T value) { return std::isfinite(value); }));
}

void Fields::numbers(const std::string& name, std::vector<float>& values, int size) {
    array(name, values, size);
}

void Fields::numbers(const std::string& name, std::vector<double>& values, int size) {
    array(name, values, size);
}

void Fields::places(const std::string& name, std::vector<int>& values, int limit) {
    array(name, values, anySize);
    require(name, std::ranges::all_of(values, [&](int value) { return value >= 0 && value < limit; }));
}

void Fields::partition(const std::string& name, Partition& value, int cells, Unassigned loose) {
    // Partitions are most of a large study's records, and nearly all fit a byte for each cell.
    const bool narrow = reads() ? field(name).is_binary() &&
                                      field(name).get_binary().subtype() == static_cast<std::uint64_t>(ArrayType::int8)
                                : value.clusters() <= std::numeric_limits<std::int8_t>::max();
    if (narrow) {
        std::vector<std::int8_t> bytes(value.clusterOf.begin(), value.clusterOf.end());
        array(name, bytes, cells);
        if (reads()) value.clusterOf.assign(bytes.begin(), bytes.end());
    } else {
        array(name, value.clusterOf, cells);
    }
    if (!reads()) return;
    for (const int cluster : value.clusterOf) {
        if (cluster == unassigned && loose == Unassigned::allowed) continue;
        if (cluster < 0 || cluster >= cells) require(name, false);
        if (cluster >= value.clusters()) value.sizes.resize(cluster + 1);
        ++value.sizes[cluster];
    }
    require(name, std::ranges::count(value.sizes, 0) == 0);
}

void Fields::points(const std::string& name, Points& value, int count, int dimensions) {
    if (!reads()) {
        // Straight into the record: a million cells' components are too large for one more copy.
        const std::size_t rowBytes = dimensions * sizeof(float);
        std::vector<std::uint8_t> bytes(value.count() * rowBytes);
        for (int i = 0; i < value.count(); ++i) std::memcpy(bytes.data() + i * rowBytes, value.row(i), rowBytes);
        (*target_)[name] = Json::binary(std::move(bytes), static_cast<std::uint64_t>(ArrayType::float32));
        return;
    }
    std::vector<float> rows;
    array(name, rows, anySize);
    require(name, std::ssize(rows) == static_cast<std::int64_t>(count) * dimensions);
    value = Points(count, dimensions);
    for (int i = 0; i < count; ++i) {
        std::copy_n(rows.data() + static_cast<std::size_t>(i) * dimensions, dimensions, value.row(i));
    }
}

void Fields::group(const std::string& name, const std::function<void(Fields&)>& content) {
    Fields fields = reads() ? reading(field(name), place_ + "/" + name) : writing((*target_)[name]);
    content(fields);
}

std::size_t Fields::lengthOf(const std::string& name, std::size_t written) {
    if (!reads()) {
        (*target_)[name] = Json::array();
        return written;
    }
    require(name, field(name).is_array());
    return field(name).size();
}

Fields Fields::itemOf(const std::string& name, std::size_t index) {
    if (!reads()) return writing((*target_)[name][index]);
    return reading(field(name)[index], place_ + "/" + name + "/" + std::to_string(index));
}

}  // namespace cellproof
