#include "base/annotation.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdint>
#include <numeric>
#include <string_view>
#include <unordered_map>
#include <utility>

#include "base/measurement.hpp"
#include "base/random.hpp"
#include "base/select.hpp"
#include "base/text.hpp"

namespace cellproof {
namespace {

constexpr std::size_t mostLevelsOfLabels = 1000;

/// As a column can give a key away only with three cells to a value, a measurement never does.
std::size_t mostLevelsAmong(std::size_t cellsWithValue) {
    return std::max(mostLevelsOfLabels, cellsWithValue / 3);
}

/// Numbers the different values as they appear. Returns false as soon as there are more than `most`.
bool encodeNumbers(std::span<const double> numbers, std::size_t most, std::vector<double>& distinct,
                   std::vector<int>& codes) {
    std::vector<int> slots(std::bit_ceil(2 * std::min(most, numbers.size()) + 2), unassigned);
    codes.assign(numbers.size(), unassigned);
    for (std::size_t cell = 0; cell < numbers.size() && distinct.size() <= most; ++cell) {
        const double number = numbers[cell] + 0.0;  // Without the sign of a zero.
        if (std::isnan(number)) continue;
        std::size_t slot = mixBits(std::bit_cast<std::uint64_t>(number)) & (slots.size() - 1);
        while (slots[slot] != unassigned && distinct[slots[slot]] != number) slot = (slot + 1) & (slots.size() - 1);
        if (slots[slot] == unassigned) {
            slots[slot] = static_cast<int>(distinct.size());
            distinct.push_back(number);
        }
        codes[cell] = slots[slot];
    }
    return distinct.size() <= most;
}

Annotation withoutOrder(Annotation column) {
    column.order = {};
    return column;
}

Annotation levelsOfNumbers(std::string name, std::span<const double> distinct, std::vector<int> codes, bool single) {
    Texts texts;
    for (const double number : distinct) texts.push_back(textOfNumber(number, single));
    return withoutOrder(Annotation::fromCodes(std::move(name), texts, std::move(codes)));
}

}  // namespace

Annotation::Numbers::Numbers(std::span<const double> values, bool single)
    : known_(static_cast<int>(std::ranges::count_if(values, [](double value) { return !std::isnan(value); }))) {
    if (single) {
        floats_.assign(values.begin(), values.end());
    } else {
        doubles_.assign(values.begin(), values.end());
    }
}

int Annotation::Numbers::different() const {
    std::vector<double> distinct;
    std::vector<int> codes;
    encodeNumbers(all(), count(), distinct, codes);
    return static_cast<int>(distinct.size());
}

Annotation Annotation::fromCodes(std::string name, std::span<const std::string> categories, std::vector<int> codes) {
    std::vector<int> levelOfCategory(categories.size(), unassigned);
    for (const int code : codes) {
        if (code != unassigned) levelOfCategory[code] = 0;
    }
    std::vector<int> used;
    for (int category = 0; category < std::ssize(categories); ++category) {
        if (std::exchange(levelOfCategory[category], unassigned) == 0 && !categories[category].empty())
            used.push_back(category);
    }
    std::vector<int> sorted = used;
    std::ranges::stable_sort(sorted, {}, [&](int category) { return std::string_view(categories[category]); });
    Annotation column{std::move(name)};
    for (const int category : sorted) {
        if (column.levels.empty() || column.levels.back() != categories[category])
            column.levels.push_back(categories[category]);
        levelOfCategory[category] = static_cast<int>(column.levels.size()) - 1;
    }
    if (sorted != used && used.size() == column.levels.size() && used.size() <= mostLevelsOfLabels) {
        for (const int category : used) column.order.push_back(categories[category]);
    }
    for (int& code : codes) code = code == unassigned ? code : levelOfCategory[code];
    column.levelOf = std::move(codes);
    return column;
}

Annotation Annotation::fromTexts(std::string name, std::span<const std::string> texts) {
    std::unordered_map<std::string_view, int> codeOf;
    Texts distinct;
    std::vector<int> codes;
    codes.reserve(texts.size());
    for (const std::string& text : texts) {
        const auto [entry, isNew] = codeOf.try_emplace(text, distinct.size());
        if (isNew) distinct.push_back(text);
        codes.push_back(entry->second);
    }
    return withoutOrder(fromCodes(std::move(name), distinct, std::move(codes)));
}

Annotation Annotation::fromFields(std::string name, std::span<const std::string> texts) {
    std::vector<double> numbers;
    // Whole numbers may be ids, whose every digit matters.
    bool hasFraction = false;
    for (const std::string& text : texts) {
        const std::optional<double> number = text.empty() ? NAN : numberSpeltBy(text);
        if (!number) return fromTexts(std::move(name), texts);
        hasFraction |= *number > std::floor(*number);
        numbers.push_back(*number);
    }
    Annotation column = hasFraction ? fromNumbers(name, numbers) : Annotation();
    return column.measured ? std::move(column) : fromTexts(std::move(name), texts);
}

Annotation Annotation::fromNumbers(std::string name, std::span<const double> numbers, bool single) {
    auto measured = std::make_shared<const Numbers>(numbers, single);
    std::vector<double> distinct;
    std::vector<int> codes;
    if (encodeNumbers(numbers, mostLevelsAmong(measured->known()), distinct, codes))
        return levelsOfNumbers(std::move(name), distinct, std::move(codes), single);
    return {.name = std::move(name), .measured = std::move(measured)};
}

Annotation Annotation::stack(std::string name, std::span<const Annotation* const> parts, std::span<const int> sizes) {
    const auto isMeasured = [](const Annotation* part) { return part != nullptr && part->measured; };
    const auto isNumeric = [&](const Annotation* part) {
        return part == nullptr || std::ranges::all_of(part->levels, [](auto& text) { return !!numberSpeltBy(text); });
    };
    if (std::ranges::any_of(parts, isMeasured) && std::ranges::all_of(parts, isNumeric)) {
        std::vector<double> numbers;
        bool single = true;
        for (std::size_t place = 0; place < parts.size(); ++place) {
            const Annotation* part = parts[place];
            single &= part == nullptr || (part->measured && part->measured->single());
            for (int cell = 0; cell < sizes[place]; ++cell) {
                numbers.push_back(part == nullptr  ? NAN
                                  : part->measured ? (*part->measured)[cell]
                                                   : numberSpeltBy(part->textOf(cell)).value_or(NAN));
            }
        }
        return fromNumbers(std::move(name), numbers, single);
    }
    std::unordered_map<std::string, int> codeOf;
    Texts categories;
    std::vector<int> codes;
    bool ordered = false;
    for (std::size_t place = 0; place < parts.size(); ++place) {
        if (parts[place] == nullptr) {
            codes.insert(codes.end(), sizes[place], unassigned);
            continue;
        }
        ordered |= !parts[place]->order.empty();
        const Annotation part = parts[place]->withLevels().inOrder();
        std::vector<int> codeOfLevel;
        for (const std::string& level : part.levels) {
            const auto [entry, isNew] = codeOf.try_emplace(level, categories.size());
            if (isNew) categories.push_back(level);
            codeOfLevel.push_back(entry->second);
        }
        for (const int level : part.levelOf) codes.push_back(level == unassigned ? level : codeOfLevel[level]);
    }
    Annotation column = fromCodes(std::move(name), categories, std::move(codes));
    return ordered ? std::move(column) : withoutOrder(std::move(column));
}

Annotation Annotation::select(std::span<const int> cells) const {
    if (measured) {
        if (std::ssize(cells) == measured->count() && cells[0] == 0 &&
            std::ranges::adjacent_find(cells, [](int cell, int next) { return next != cell + 1; }) == cells.end())
            return *this;
        std::vector<double> numbers;
        numbers.reserve(cells.size());
        for (const int cell : cells) numbers.push_back(cell == unassigned ? NAN : (*measured)[cell]);
        return {.name = name, .measured = std::make_shared<const Numbers>(numbers, measured->single())};
    }
    const Annotation ordered = order.empty() ? Annotation() : inOrder();
    const Annotation& whole = order.empty() ? *this : ordered;
    std::vector<int> codes;
    codes.reserve(cells.size());
    for (const int cell : cells) codes.push_back(cell == unassigned ? cell : whole.levelOf[cell]);
    Annotation column = fromCodes(name, whole.levels, std::move(codes));
    return order.empty() ? withoutOrder(std::move(column)) : std::move(column);
}

Annotation Annotation::selectWithAllLevels(std::span<const int> cells) const {
    return {name, withLevels().levels, selectFrom(withLevels().levelOf, cells), order};
}

const Annotation& Annotation::withLevels() const {
    if (!measured) return *this;
    const std::scoped_lock lock(measured->mutex_);
    for (const auto& made : measured->withLevels_) {
        if (made->name == name) return *made;
    }
    std::vector<double> distinct;
    std::vector<int> codes;
    encodeNumbers(measured->all(), measured->count(), distinct, codes);
    return *measured->withLevels_.emplace_back(
        std::make_unique<Annotation>(levelsOfNumbers(name, distinct, std::move(codes), measured->single())));
}

const std::string& Annotation::textOf(int cell) const {
    static const std::string none;
    if (measured) return withLevels().textOf(cell);
    return levelOf[cell] == unassigned ? none : levels[levelOf[cell]];
}

int Annotation::cells() const {
    return measured ? measured->count() : static_cast<int>(levelOf.size());
}

int Annotation::cellsWithValue() const {
    return measured ? measured->known() : cells() - static_cast<int>(std::ranges::count(levelOf, unassigned));
}

Annotation Annotation::inOrder() const {
    if (order.empty()) return *this;
    std::vector<int> placeOfLevel;
    for (const std::string& level : levels) placeOfLevel.push_back(std::ranges::find(order, level) - order.begin());
    Annotation ordered{name, order, levelOf};
    for (int& level : ordered.levelOf) level = level == unassigned ? level : placeOfLevel[level];
    return ordered;
}

bool Annotation::operator==(const Annotation& other) const {
    if (name != other.name || levels != other.levels || levelOf != other.levelOf || !measured != !other.measured)
        return false;
    const auto isSame = [](double a, double b) { return a == b || (std::isnan(a) && std::isnan(b)); };
    return !measured || std::ranges::equal(measured->all(), other.measured->all(), isSame);
}

}  // namespace cellproof
