#pragma once

#include <boost/pfr/core.hpp>
#include <boost/pfr/core_name.hpp>
#include <nlohmann/json.hpp>
#include <optional>
#include <string>
#include <vector>

namespace cellproof {

using Json = nlohmann::ordered_json;
using Texts = std::vector<std::string>;

/// Throws InputError, which begins with `source` and gives the line and column.
Json parseJson(std::string_view text, const std::string& source);

/// Bytes that are not UTF-8 become U+FFFD.
std::string jsonText(const Json& value, int indent = -1);

/// "minK" gives "min_k".
std::string snakeCase(std::string_view name);

// The one serialisation. A struct is an object with its fields' names in snake case, an empty optional is null, and
// the members of a field called `more` join the object's own.

/// A field that is left out while it is empty.
template <typename T>
struct IfAny : T {
    using Present = T;
    using T::T;
    IfAny(T value) : T(std::move(value)) {}
    bool isLeftOut() const {
        if constexpr (requires { this->empty(); })
            return this->empty();
        else
            return !this->has_value();
    }
};

template <typename T>
using Maybe = IfAny<std::optional<T>>;

/// An object, in the order in which its members were added.
template <typename T>
using Named = nlohmann::ordered_map<std::string, T>;

/// The member of this name, or null.
template <typename T>
const T* memberOf(const Named<T>& members, const std::string& name) {
    const auto found = members.find(name);
    return found == members.end() ? nullptr : &found->second;
}

template <typename T>
concept JsonScalar = std::is_arithmetic_v<T> || std::derived_from<T, std::string> || std::same_as<T, Json>;

template <typename T>
Json toJson(const T& value) {
    if constexpr (requires { typename T::Present; }) {
        return toJson<typename T::Present>(value);
    } else if constexpr (JsonScalar<T>) {
        return value;
    } else if constexpr (requires { value.has_value(); }) {
        return value ? toJson(*value) : Json();
    } else if constexpr (requires { typename T::mapped_type; }) {
        Json object = Json::object();
        for (const auto& [name, member] : value) object[name] = toJson(member);
        return object;
    } else if constexpr (std::ranges::range<T>) {
        Json list = Json::array();
        for (const auto& item : value) list.push_back(toJson(item));
        return list;
    } else if constexpr (requires { value(); }) {
        return toJson(value());
    } else {
        Json object = Json::object();
        boost::pfr::for_each_field_with_name(value, [&](std::string_view name, const auto& field) {
            if constexpr (requires { field.isLeftOut(); }) {
                if (field.isLeftOut()) return;
            }
            object[snakeCase(name)] = toJson(field);
        });
        if constexpr (requires { value.more; }) {
            object.erase("more");
            object.update(value.more);
        }
        return object;
    }
}

/// What `json` lacks stays as it is. Throws Json::exception for a value of another type.
template <typename T>
void readJson(const Json& json, T& value) {
    if constexpr (requires { typename T::Present; }) {
        if constexpr (requires { value->has_value(); })
            readJson(json, value.emplace());
        else
            readJson<typename T::Present>(json, value);
    } else if constexpr (JsonScalar<T>) {
        // JSON has null for a number that is not finite.
        if (std::same_as<T, Json> || !json.is_null()) value = json.get<T>();
    } else if constexpr (requires { value.has_value(); }) {
        value.reset();
        if (!json.is_null()) readJson(json, value.emplace());
    } else if constexpr (requires { typename T::mapped_type; }) {
        for (const auto& member : json.items()) readJson(member.value(), value[member.key()]);
    } else if constexpr (std::ranges::range<T>) {
        if constexpr (requires { value.resize(0); }) value.resize(json.size());
        for (std::size_t place = 0; place < value.size(); ++place) readJson(json.at(place), value[place]);
    } else if constexpr (requires { value(); }) {
        readJson(json, value.value);
    } else {
        const auto& members = json.get_ref<const Json::object_t&>();
        boost::pfr::for_each_field_with_name(value, [&](std::string_view name, auto& field) {
            if (const auto found = members.find(snakeCase(name)); found != members.end())
                readJson(found->second, field);
        });
    }
}

template <typename T>
T fromJson(const Json& json) {
    T value{};
    readJson(json, value);
    return value;
}

}  // namespace cellproof
