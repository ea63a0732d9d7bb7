#include "study/report/python.hpp"

#include <cassert>

namespace cellproof {

void Python::add(std::string_view code, std::initializer_list<Json> values) {
    for (const Json& value : values) {
        const std::size_t place = code.find('$');
        assert(place != std::string_view::npos);
        content_ += code.substr(0, place);
        literal(value);
        code.remove_prefix(place + 1);
    }
    content_.append(code).append("\n");
}

void Python::literal(const Json& value) {
    constexpr std::size_t wrapAfter = 100;
    if (value.is_null()) {
        content_ += "None";
    } else if (value.is_boolean()) {
        content_ += value == true ? "True" : "False";
    } else if (value.is_primitive()) {
        // Python reads every escape that JSON writes.
        content_ += jsonText(value);
    } else {
        content_ += value.is_array() ? '[' : '{';
        std::size_t lineStart = content_.rfind('\n');
        for (auto item = value.begin(); item != value.end(); ++item) {
            if (item != value.begin()) {
                const bool wraps = content_.size() - lineStart > wrapAfter;
                if (wraps) lineStart = content_.size();
                content_ += wraps ? ",\n    " : ", ";
            }
            if (value.is_object()) content_ += std::to_string(std::stoi(item.key())) + ": ";
            literal(*item);
        }
        content_ += value.is_array() ? ']' : '}';
    }
}

}  // namespace cellproof
