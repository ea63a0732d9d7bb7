#pragma once

#include <cstring>

#include "study/results.hpp"

namespace cellproof {

// The named fields of one saved record. A FieldWriter and a FieldReader have the same calls, so one function serves
// both directions. A long array is a little-endian JSON binary value, whose subtype is its ArrayType.

class Study;

enum class ArrayType { float32 = 1, float64, int32, int8, clusters };
enum class Unassigned { refused, allowed };
inline constexpr int anySize = -1;

/// Throws InputError, which says that `place` in the saved work is wrong.
[[noreturn]] void refuseSavedWork(const std::string& place);

class Fields {
public:
    explicit Fields(const Study& study, Task task = Task()) : study(study), task(std::move(task)) {}
    int cells() const;
    int loadedCells() const;
    int genes() const;

    const Study& study;
    Task task;  // For what `whenRead` works out.
};

class FieldWriter : public Fields {
public:
    FieldWriter(const Study& study, Json& record);

    template <typename T>
    void value(const std::string& name, const T& value, int /*least*/ = 0, int /*most*/ = 0) {
        record_[name] = toJson(value);
    }
    template <typename T>
    void numbers(const std::string& name, const std::vector<T>& values, int size);
    void places(const std::string& name, const std::vector<int>& values, int /*limit*/) {
        numbers(name, values, anySize);
    }
    void partition(const std::string& name, const Partition& value, Unassigned = Unassigned::refused,
                   int cells = anySize);
    void points(const std::string& name, const Points& value, int count, int dimensions);

    bool has(const std::string& /*name*/, bool wanted) const { return wanted; }
    template <typename T>
    bool has(const std::string& /*name*/, const std::optional<T>& value) const {
        return value.has_value();
    }
    FieldWriter group(const std::string& name) { return {study, record_[name]}; }
    template <typename T>
    void list(const std::string& name, const std::vector<T>& items, const auto& transfer) {
        record_[name] = Json::array();
        for (const T& item : items) transfer(FieldWriter(study, record_[name].emplace_back()), item);
    }
    void require(const std::string& /*name*/, bool /*holds*/) const {}
    void whenRead(const auto& /*value*/, const auto& /*complete*/) const {}

private:
    Json& record_;
};

/// Throws InputError for a field that is missing, or of the wrong type, size or range.
class FieldReader : public Fields {
public:
    FieldReader(const Study& study, const Json& record, std::string place, Task task = Task())
        : Fields(study, std::move(task)), record_(record), place_(std::move(place)) {}

    template <typename T>
    void value(const std::string& name, T& value) try {
        require(name, std::same_as<T, Json> || !field(name).is_null());
        readJson(field(name), value);
    } catch (const Json::exception&) {
        require(name, false);
    }
    void value(const std::string& name, int& whole, int least, int most);
    template <typename T>
    void numbers(const std::string& name, std::vector<T>& values, int size);
    /// Each is at least 0 and less than `limit`.
    void places(const std::string& name, std::vector<int>& values, int limit);
    /// Each cell's cluster, by default of the kept cells. No cluster is empty.
    void partition(const std::string& name, Partition& value, Unassigned loose = Unassigned::refused,
                   int cells = anySize);
    /// Row by row.
    void points(const std::string& name, Points& value, int count, int dimensions);

    /// Whether there is a field `name`, which the caller then transfers. `wanted` decides that when writing.
    bool has(const std::string& name, bool /*wanted*/) const { return record_.contains(name); }
    template <typename T>
    bool has(const std::string& name, std::optional<T>& value) const {
        if (record_.contains(name)) value = T();
        return value.has_value();
    }
    FieldReader group(const std::string& name) const { return {study, field(name), place_ + "/" + name, task}; }
    /// A group for each item, which `transfer(fields, item)` fills.
    template <typename T>
    void list(const std::string& name, std::vector<T>& items, const auto& transfer) {
        require(name, field(name).is_array());
        items.resize(field(name).size());
        for (std::size_t i = 0; i < items.size(); ++i)
            transfer(FieldReader(study, field(name)[i], place_ + "/" + name + "/" + std::to_string(i)), items[i]);
    }
    void require(const std::string& name, bool holds) const;
    /// Calls `complete(value)`, for what is not stored but follows from the rest.
    void whenRead(auto& value, const auto& complete) const { complete(value); }

private:
    const Json& field(const std::string& name) const;

    const Json& record_;
    std::string place_;
};

}  // namespace cellproof
