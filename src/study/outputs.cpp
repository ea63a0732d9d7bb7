#include "study/outputs.hpp"

#include <cassert>

namespace cellproof {

void Script::add(std::string_view code, std::span<const Json> values) {
    for (const Json& value : values) {
        const std::size_t place = code.find('$');
        assert(place != std::string_view::npos);
        content += code.substr(0, place);
        literal(value);
        code.remove_prefix(place + 1);
    }
    content.append(code).append("\n");
}

void Script::literal(const Json& value) {
    constexpr std::size_t wrapAfter = 100;
    if (value.is_null()) {
        content += "None";
    } else if (value.is_boolean()) {
        content += value == true ? "True" : "False";
    } else if (value.is_primitive()) {
        // Python reads every escape that JSON writes.
        content += jsonText(value);
    } else {
        content += value.is_array() ? '[' : '{';
        std::size_t lineStart = content.rfind('\n');
        for (auto item = value.begin(); item != value.end(); ++item) {
            if (item != value.begin()) {
                const bool wraps = content.size() - lineStart > wrapAfter;
                if (wraps) lineStart = content.size();
                content += wraps ? ",\n    " : ", ";
            }
            if (value.is_object()) content += std::to_string(std::stoi(item.key())) + ": ";
            literal(*item);
        }
        content += value.is_array() ? ']' : '}';
    }
}

Runs runsOf(std::span<const int> values) {
    Runs runs;
    for (const int value : values) {
        if (runs.values.empty() || runs.values.back() != value) {
            runs.values.push_back(value);
            runs.lengths.push_back(0);
        }
        ++runs.lengths.back();
    }
    return runs;
}

std::vector<float> flatRows(const Points& points, int width) {
    std::vector<float> rows(static_cast<std::size_t>(points.count()) * width);
    for (int i = 0; i < points.count(); ++i) std::copy_n(points.row(i), width, rows.data() + i * width);
    return rows;
}

Json genesByPlace(const Genes& all, std::span<const int> genes) {
    Json symbols = Json::object();
    for (const int gene : genes) symbols[std::to_string(gene)] = all.symbols[gene];
    return symbols;
}

}  // namespace cellproof
