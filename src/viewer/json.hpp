#pragma once

#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <typeindex>
#include <utility>
#include <vector>
#include "model/json.hpp"

namespace cellproof::viewer {

/// A read-only JSON value that is cheap to copy. Whatever is missing, or of another type, reads as empty.
class Json {
public:
    Json() = default;
    static Json parse(std::string_view text);

    Json operator[](std::string_view field) const;
    Json operator[](int index) const;
    /// Follows a JSON pointer, such as "/kmeans/starts".
    Json at(const std::string& pointer) const;

    bool operator==(const Json& other) const;

    /// As a struct of src/model/.
    template <typename T>
    T as() const {
        return exists() ? fromJson<T>(*value_) : T();
    }

    /// The same, read once for all copies of a parsed text. Null if it is missing or null.
    template <typename T>
    const T* typed() const {
        if (!exists()) return nullptr;
        std::shared_ptr<void>& value = (*typed_)[typeid(T)];
        if (!value) value = std::make_shared<T>(as<T>());
        return static_cast<const T*>(value.get());
    }

    /// False if missing or null.
    bool exists() const;
    bool flag() const;
    double number() const;
    int integer() const { return int(number()); }
    std::string text() const;
    /// The value as JSON, for `Record::encoded`.
    std::string encoded() const;

    int size() const;
    std::vector<Json> items() const;
    std::vector<std::pair<std::string, Json>> members() const;
    /// The items as texts, or with `field`, that field of each.
    std::vector<std::string> texts(std::string_view field = {}) const;

private:
    using Value = cellproof::Json;

    explicit Json(std::shared_ptr<const Value> value) : value_(std::move(value)) {}
    Json child(const Value* value) const { return Json({value_, value}); }

    std::shared_ptr<const Value> value_;
    std::shared_ptr<std::map<std::type_index, std::shared_ptr<void>>> typed_;
};

/// Writes a JSON object.
class Record {
public:
    Record& text(std::string_view field, std::string_view value);
    Record& texts(std::string_view field, const std::vector<std::string>& values);
    Record& number(std::string_view field, double value);
    Record& null(std::string_view field) { return encoded(field, "null"); }
    /// Adds a value that is JSON already.
    Record& encoded(std::string_view field, std::string_view json);

    std::string json() const { return "{" + fields_ + "}"; }

private:
    std::string fields_;
};

/// A command: `Command("use_key").text("column", name)`.
struct Command : Record {
    explicit Command(std::string_view action) { text("do", action); }
};

}  // namespace cellproof::viewer
