#include "viewer/json.hpp"

#include <cmath>

namespace cellproof::viewer {
namespace {

using Value = cellproof::Json;

const Value& valueOf(const std::shared_ptr<const Value>& value) {
    static const Value missing;
    return value ? *value : missing;
}

}  // namespace

Json Json::parse(std::string_view text) {
    auto value = std::make_shared<const Value>(Value::parse(text, nullptr, false));
    if (value->is_discarded()) return {};
    Json parsed(std::move(value));
    parsed.typed_ = std::make_shared<std::map<std::type_index, std::shared_ptr<void>>>();
    return parsed;
}

Json Json::operator[](std::string_view field) const {
    const Value& value = valueOf(value_);
    const auto found = value.find(field);
    return found == value.end() ? Json() : child(&*found);
}

Json Json::operator[](int index) const {
    const Value& value = valueOf(value_);
    return value.is_array() && index >= 0 && index < size() ? child(&value[index]) : Json();
}

Json Json::at(const std::string& pointer) const {
    const Value& value = valueOf(value_);
    const Value::json_pointer path(pointer);
    return value.contains(path) ? child(&value.at(path)) : Json();
}

bool Json::operator==(const Json& other) const {
    return valueOf(value_) == valueOf(other.value_);
}

bool Json::exists() const {
    return !valueOf(value_).is_null();
}

bool Json::flag() const {
    return valueOf(value_).is_boolean() && valueOf(value_).get<bool>();
}

double Json::number() const {
    return valueOf(value_).is_number() ? valueOf(value_).get<double>() : 0;
}

std::string Json::text() const {
    return valueOf(value_).is_string() ? valueOf(value_).get<std::string>() : "";
}

int Json::size() const {
    return valueOf(value_).is_structured() ? valueOf(value_).size() : 0;
}

std::vector<Json> Json::items() const {
    std::vector<Json> items;
    if (!valueOf(value_).is_array()) return items;
    for (const Value& item : valueOf(value_)) items.push_back(child(&item));
    return items;
}

std::vector<std::pair<std::string, Json>> Json::members() const {
    std::vector<std::pair<std::string, Json>> members;
    if (!valueOf(value_).is_object()) return members;
    for (const auto& member : valueOf(value_).items()) members.emplace_back(member.key(), child(&member.value()));
    return members;
}

std::vector<std::string> Json::texts(std::string_view field) const {
    std::vector<std::string> texts;
    for (const Json& item : items()) texts.push_back((field.empty() ? item : item[field]).text());
    return texts;
}

std::string Json::encoded() const {
    return valueOf(value_).dump();
}

Record& Record::texts(std::string_view field, const std::vector<std::string>& values) {
    return encoded(field, Value(values).dump());
}

Record& Record::text(std::string_view field, std::string_view value) {
    return encoded(field, Value(value).dump());
}

Record& Record::number(std::string_view field, double value) {
    const bool whole = value == std::trunc(value) && std::abs(value) < 1e15;
    return encoded(field, (whole ? Value(std::int64_t(value)) : Value(value)).dump());
}

Record& Record::encoded(std::string_view field, std::string_view json) {
    fields_.append(fields_.empty() ? "" : ",").append(Value(field).dump()).append(":").append(json);
    return *this;
}

}  // namespace cellproof::viewer
