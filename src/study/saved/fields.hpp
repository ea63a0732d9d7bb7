#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "base/partition.hpp"
#include "base/points.hpp"
#include "study/json.hpp"

namespace cellproof {

/// Throws InputError, which says that `place` in the saved work is wrong.
[[noreturn]] void refuseSavedWork(const std::string& place);

/// The named fields of one record. Each call writes its variable to the record or reads it back, so one function
/// serves both directions. Writing changes no variable. Reading throws InputError for a field that is missing, or of
/// the wrong type, size or range.
class Fields {
public:
    enum class Unassigned { refused, allowed };
    static constexpr int anySize = -1;

    static Fields writing(Json& record);
    static Fields reading(const Json& record, std::string place) { return {nullptr, &record, std::move(place)}; }

    bool reads() const { return source_ != nullptr; }

    /// When reading, refuses the field `name` unless `holds`.
    void require(const std::string& name, bool holds) const;

    void whole(const std::string& name, int& value, int least, int most);
    void number(const std::string& name, double& value);
    void text(const std::string& name, std::string& value);
    void texts(const std::string& name, std::vector<std::string>& values);
    void json(const std::string& name, Json& value);

    void numbers(const std::string& name, std::vector<float>& values, int size);
    void numbers(const std::string& name, std::vector<double>& values, int size);

    /// Each is at least 0 and less than `limit`.
    void places(const std::string& name, std::vector<int>& values, int limit);

    /// Each cell's cluster. No cluster is empty.
    void partition(const std::string& name, Partition& value, int cells, Unassigned loose = Unassigned::refused);

    /// Row by row.
    void points(const std::string& name, Points& value, int count, int dimensions);

    void group(const std::string& name, const std::function<void(Fields&)>& content);

    /// Whether there is a field `name`, which the caller then transfers. `wanted` decides that when writing.
    bool has(const std::string& name, bool wanted) const { return reads() ? source_->contains(name) : wanted; }

    template <typename T>
    bool has(const std::string& name, std::optional<T>& value) const {
        if (reads() && source_->contains(name)) value = T();
        return value.has_value();
    }

    /// A group for each item, which `content(fields, item)` transfers.
    template <typename T, typename Content>
    void list(const std::string& name, std::vector<T>& items, const Content& content) {
        if (const std::size_t length = lengthOf(name, items.size()); reads()) items.resize(length);
        for (std::size_t i = 0; i < items.size(); ++i) {
            Fields fields = itemOf(name, i);
            content(fields, items[i]);
        }
    }

private:
    Fields(Json* target, const Json* source, std::string place)
        : target_(target), source_(source), place_(std::move(place)) {}

    const Json& field(const std::string& name) const;
    std::size_t lengthOf(const std::string& name, std::size_t written);
    Fields itemOf(const std::string& name, std::size_t index);

    template <typename T>
    void array(const std::string& name, std::vector<T>& values, int size);

    Json* target_;
    const Json* source_;
    std::string place_;
};

}  // namespace cellproof
