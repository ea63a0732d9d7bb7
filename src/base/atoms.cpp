#include "base/atoms.hpp"

#include <cstdint>
#include <unordered_map>

namespace cellproof {

Atoms::Atoms(int cells) : atomOf(cells), examples(cells > 0 ? 1 : 0) {}

void Atoms::splitBy(std::span<const int> groupOf) {
    std::unordered_map<std::int64_t, int> numbers;
    examples.clear();
    for (int cell = 0; cell < std::ssize(atomOf); ++cell) {
        const std::int64_t pair = std::int64_t{atomOf[cell]} << 32 | (groupOf[cell] + 1);
        const auto [number, isNew] = numbers.try_emplace(pair, examples.size());
        if (isNew) examples.push_back(cell);
        atomOf[cell] = number->second;
    }
}

}  // namespace cellproof
