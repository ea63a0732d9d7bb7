#include "study/setting.hpp"

#include <algorithm>
#include <cmath>

#include "base/error.hpp"
#include "base/split.hpp"
#include "base/text.hpp"

namespace cellproof {
namespace {

[[noreturn]] void refuseValue(const std::string& setting, const Json& value, const Json& rule,
                              const std::string& wanted) {
    const std::string title = rule.value("title", "");
    throw InputError((title.empty() ? "The setting " + setting : "“" + title + "” (" + setting + ")") + " must be " +
                     wanted + ", not " + jsonText(value).substr(0, 80) + ".");
}

Json checkedNumber(const std::string& setting, const Json& value, const Json& rule) {
    const bool whole = rule.at("type") == "integer";
    if (!value.is_number() || value < rule.at("min") || value > rule.at("max") ||
        (whole && std::floor(value.get<double>()) != value.get<double>())) {
        refuseValue(setting, value, rule,
                    (whole ? "a whole number from " : "a number from ") + jsonText(rule.at("min")) + " to " +
                        jsonText(rule.at("max")));
    }
    return whole ? Json(value.get<int>()) : Json(value.get<double>());
}

Json checkedRecord(const std::string& setting, const Json& value, const Json& fields) {
    if (!value.is_object()) refuseValue(setting, value, Json::object(), "an object");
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
    if (!value.is_array()) refuseValue(setting, value, rule, "a list");
    Json list = Json::array();
    for (const Json& item : value) {
        const std::string place = setting + "/" + std::to_string(list.size());
        list.push_back(rule.contains("fields") ? checkedRecord(place, item, rule.at("fields"))
                                               : checkedSetting(place, item, rule.at("item")));
    }
    return list;
}

}  // namespace

Json describeRule(std::string_view type, std::string_view title, std::string_view help, const Rule& rule) {
    const auto plain = [](double limit) {
        return limit == std::floor(limit) ? Json(std::llround(limit)) : Json(limit);
    };
    Json described = {{"type", rule.choices.empty() ? type : "choice"}};
    if (rule.max > rule.min) described.update({{"min", plain(rule.min)}, {"max", plain(rule.max)}});
    if (!rule.choices.empty()) described["choices"] = splitWords(rule.choices, " ");
    if (!rule.older.empty()) described["older"] = Json::parse(rule.older);
    if (rule.guessed) described["guessed"] = static_cast<int>(*rule.guessed);
    for (const auto& [name, text] : {std::pair{"empty", rule.empty},
                                     {"title", title},
                                     {"help", help},
                                     {"yields_to", rule.yieldsTo},
                                     {"when_sealed", rule.whenSealed}}) {
        if (!text.empty()) described[name] = text;
    }
    for (const auto& [name, holds] : {std::pair{"personal", rule.personal},
                                      {"quotes_labels", rule.quotesLabels},
                                      {"shapes_clusters", rule.shapesClusters}}) {
        if (holds) described[name] = true;
    }
    return described;
}

Json checkedSetting(const std::string& setting, const Json& value, const Json& rule) {
    const Json& type = rule.at("type");
    const auto require = [&](bool holds, const std::string& wanted) {
        if (!holds) refuseValue(setting, value, rule, wanted);
    };
    if (value.is_null() && rule.contains("empty")) return value;
    if (type == "integer" || type == "number") return checkedNumber(setting, value, rule);
    if (type == "list") return checkedList(setting, value, rule);
    if (type == "text") require(value.is_string(), "a text");
    if (type == "boolean") require(value.is_boolean(), "true or false");
    if (type == "choice") {
        const Texts choices = rule.at("choices");
        require(value.is_string() && std::ranges::count(choices, value.get<std::string>()) > 0,
                "one of " + listOf(choices, choices.size()));
    }
    if (type != "mapping") return value;
    require(value.is_object() && std::all_of(value.begin(), value.end(), std::mem_fn(&Json::is_string)),
            "an object whose values are texts");
    return value.get<Mapping>();
}

}  // namespace cellproof
