#include "study/settings.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <vector>

#include "base/error.hpp"
#include "base/text.hpp"
#include "study/assets.hpp"

namespace cellproof {
namespace {

[[noreturn]] void refuse(const std::string& setting, const Json& value, const std::string& wanted) {
    const std::string title = settingRules().value(setting, Json::object()).value("title", "");
    throw InputError((title.empty() ? "The setting " + setting : "“" + title + "” (" + setting + ")") + " must be " +
                     wanted + ", not " + jsonText(value).substr(0, 80) + ".");
}

Json checkedNumber(const std::string& setting, const Json& value, const Json& rule) {
    const bool whole = rule.at("type") == "integer";
    if (!value.is_number() || value < rule.at("min") || value > rule.at("max") ||
        (whole && std::floor(value.get<double>()) != value.get<double>())) {
        refuse(setting, value,
               (whole ? "a whole number from " : "a number from ") + jsonText(rule.at("min")) + " to " +
                   jsonText(rule.at("max")));
    }
    return whole ? Json(value.get<int>()) : Json(value.get<double>());
}

Json checkedMapping(const std::string& setting, const Json& value) {
    if (!value.is_object() || !std::all_of(value.begin(), value.end(), [](const Json& to) { return to.is_string(); })) {
        refuse(setting, value, "an object whose values are texts");
    }
    return value.get<std::map<std::string, std::string>>();
}

Json checkedRecord(const std::string& setting, const Json& value, const Json& fields) {
    if (!value.is_object()) refuse(setting, value, "an object");
    for (const auto& field : value.items()) {
        if (!fields.contains(field.key())) throw InputError("There is no setting " + setting + "/" + field.key() + ".");
    }
    Json record = Json::object();
    for (const auto& field : fields.items()) {
        const Json given = value.value(field.key(), field.value().value("default", Json()));
        record[field.key()] = checkedSetting(setting + "/" + field.key(), given, field.value());
    }
    return record;
}

Json checkedList(const std::string& setting, const Json& value, const Json& rule) {
    if (!value.is_array()) refuse(setting, value, "a list");
    Json list = Json::array();
    for (const Json& item : value) {
        const std::string place = setting + "/" + std::to_string(list.size());
        list.push_back(rule.contains("fields") ? checkedRecord(place, item, rule.at("fields"))
                                               : checkedSetting(place, item, rule.at("item")));
    }
    return list;
}

}  // namespace

const Json& settingRules() {
    static const Json rules = [] {
        Json all = Json::object();
        for (const std::string& topic : assetsIn("settings")) all.update(asset("settings/" + topic));
        return all;
    }();
    return rules;
}

Json checkedSetting(const std::string& setting, const Json& value, const Json& rule) {
    const Json& type = rule.at("type");
    if (value.is_null() && rule.contains("empty")) return value;
    if (type == "integer" || type == "number") return checkedNumber(setting, value, rule);
    if (type == "mapping") return checkedMapping(setting, value);
    if (type == "list") return checkedList(setting, value, rule);
    if (type == "text" && !value.is_string()) refuse(setting, value, "a text");
    if (type == "boolean" && !value.is_boolean()) refuse(setting, value, "true or false");
    if (type == "choice") {
        const Json& choices = rule.at("choices");
        if (std::find(choices.begin(), choices.end(), value) == choices.end()) {
            refuse(setting, value, "one of " + listOf(choices.get<std::vector<std::string>>(), choices.size()));
        }
    }
    return value;
}

}  // namespace cellproof
