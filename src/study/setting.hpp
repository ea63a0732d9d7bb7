#pragma once

#include <map>

#include "base/annotation.hpp"
#include "io/column_roles.hpp"
#include "model/json.hpp"

namespace cellproof {

using Mapping = std::map<std::string, std::string>;

struct Rule {
    double min = 0, max = 0;
    std::string_view choices;   // Separated by spaces.
    std::string_view empty;     // What no value means.
    std::string_view older;     // As JSON: what a stored plan means that is older than the setting, if not the default.
    bool personal = false;      // What a person entered stays when another plan is chosen,
    std::string_view yieldsTo;  // unless that plan has its own, or its own value of this setting.
    bool quotesLabels = false;  // A page without the key must not have it.

    // For a setting that names a column:
    std::optional<ColumnRole> guessed;
    bool shapesClusters = false;  // No copy of a key may, even once the key is open.
    std::string_view whenSealed;  // Refuses such a plan, after the column's name.
};

/// The one declaration of a setting. A struct of these, with a `place`, is a part of the plan: the field `minK` of the
/// place "/kmeans" is the setting /kmeans/min_k. A struct without a place is an item of a list.
template <typename T>
struct Setting {
    Setting(T usual, std::string_view title, std::string_view help, Rule rule = {})
        : value(std::move(usual)), title(title), help(help), rule(rule) {}
    /// A field of an item, with a default.
    Setting(T usual, Rule rule) : value(std::move(usual)), rule(rule) {}
    /// One that must be given.
    Setting(Rule rule = {}) : rule(rule), required(true) {}

    const T& operator()() const { return value; }

    T value{};
    std::string_view title, help;
    Rule rule;
    bool required = false;
};

/// The only way for a stage to get a column, and so the place where the seal meets it.
template <typename T = std::optional<std::string>>
struct ColumnSetting : Setting<T> {
    using Setting<T>::Setting;

    const Annotation* column = nullptr;  // With a value for each cell of the input. Null if it is sealed or missing.
    std::string whyMissing;
};

template <typename T>
concept SettingsStruct = requires { T::place; };

/// The rule as JSON, which the query `settings` gives. `type` is that of the C++ value.
Json describeRule(std::string_view type, std::string_view title, std::string_view help, const Rule& rule);

/// `value` in its one canonical form, so that equal plans have equal text. Throws InputError if it breaks `rule`.
Json checkedSetting(const std::string& setting, const Json& value, const Json& rule);

template <typename T>
Json rulesOfFields();

template <typename T>
Json ruleOfType(std::string_view title, std::string_view help, const Rule& rule) {
    if constexpr (requires(T value) { value.has_value(); }) {
        return ruleOfType<typename T::value_type>(title, help, rule);
    } else if constexpr (JsonScalar<T> || std::same_as<T, Mapping>) {
        const char* number = std::same_as<T, bool> ? "boolean" : std::same_as<T, int> ? "integer" : "number";
        return describeRule(std::is_arithmetic_v<T> ? number : JsonScalar<T> ? "text" : "mapping", title, help, rule);
    } else {
        Json list = describeRule("list", title, help, rule);
        if constexpr (std::same_as<T, Texts>)
            list["item"] = {{"type", "text"}};
        else
            list["fields"] = rulesOfFields<typename T::value_type>();
        return list;
    }
}

template <typename T>
Json rulesOfFields() {
    Json rules = Json::object();
    boost::pfr::for_each_field_with_name(T{}, [&](std::string_view name, const auto& field) {
        Json& rule = rules[snakeCase(name)] = ruleOfType<decltype(field.value)>(field.title, field.help, field.rule);
        if (!field.required) rule["default"] = toJson(field.value);
        if constexpr (requires { field.column; }) rule["column"] = true;
    });
    return rules;
}

}  // namespace cellproof
