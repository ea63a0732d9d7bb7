#include "model/gene_names.hpp"

#include <algorithm>

#include "base/split.hpp"

namespace cellproof {

std::vector<std::string> splitGeneNames(std::string_view text) {
    std::vector<std::string> names;
    for (const std::string& given : splitWords(text, " \t\r\n,;")) {
        std::string_view word = given;
        if (word.starts_with("c(") && !word.starts_with("c(3)")) word.remove_prefix(2);
        word.remove_prefix(std::min(word.find_first_not_of("\"'`[({"), word.size()));
        // Fly genes such as E(spl) end in a bracket of their own.
        const auto endsInWrapping = [&] {
            if (word.ends_with(')')) return std::ranges::count(word, ')') > std::ranges::count(word, '(');
            return word.find_last_of("\"'`]}.") == word.size() - 1;
        };
        while (!word.empty() && endsInWrapping()) word.remove_suffix(1);
        if (!word.empty() && word != "and") names.emplace_back(word);
    }
    return names;
}

std::string joinGeneNames(const std::vector<std::string>& names) {
    std::string text;
    for (const std::string& name : names) text += (text.empty() ? "" : ", ") + name;
    return text;
}

}  // namespace cellproof
