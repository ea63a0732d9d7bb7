#include "base/annotation.hpp"

#include <algorithm>
#include <map>
#include <string_view>
#include <utility>

#include "base/select.hpp"

namespace cellproof {

Annotation Annotation::fromTexts(std::string name, std::span<const std::string> texts) {
    std::map<std::string_view, int> numbers;
    for (const auto& text : texts) {
        if (!text.empty()) numbers.try_emplace(text);
    }
    Annotation annotation{std::move(name), {}, {}};
    for (auto& [text, number] : numbers) {
        number = static_cast<int>(annotation.levels.size());
        annotation.levels.emplace_back(text);
    }
    for (const auto& text : texts) annotation.levelOf.push_back(text.empty() ? unassigned : numbers.at(text));
    return annotation;
}

Annotation Annotation::select(std::span<const int> cells) const {
    std::vector<std::string> texts;
    texts.reserve(cells.size());
    for (const int cell : cells) texts.push_back(textOf(cell));
    return fromTexts(name, texts);
}

Annotation Annotation::selectWithAllLevels(std::span<const int> cells) const {
    return {name, levels, selectFrom(levelOf, cells)};
}

const std::string& Annotation::textOf(int cell) const {
    static const std::string none;
    return levelOf[cell] == unassigned ? none : levels[levelOf[cell]];
}

int Annotation::cellsWithValue() const {
    return static_cast<int>(std::ssize(levelOf) - std::ranges::count(levelOf, unassigned));
}

}  // namespace cellproof
