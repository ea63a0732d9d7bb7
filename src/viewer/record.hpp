#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace cellproof::viewer {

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
