#pragma once

#include <cstdint>
#include <cstring>
#include <memory>
#include <optional>
#include <span>
#include <vector>

namespace cellproof {

/// A number from −1 up for each cell, in as few bits as the highest needs: a study holds about a hundred partitions.
/// It never changes, so copies share the memory.
class ClusterNumbers {
public:
    using value_type = int;

    ClusterNumbers() = default;
    explicit ClusterNumbers(std::span<const int> numbers);

    /// The number of bits, and then each number plus one, from the lowest bit on.
    std::span<const std::uint32_t> words() const { return *words_; }
    /// Nothing unless they are the words of that many cells.
    static std::optional<ClusterNumbers> fromWords(std::vector<std::uint32_t> words, int cells);

    int size() const { return cells_; }

    int operator[](int cell) const {
        const std::uint32_t bit = cell * bits_;
        std::uint32_t near = 0;
        std::memcpy(&near, bytes_ + bit / 8, sizeof near);
        return static_cast<int>((near >> bit % 8) & ((1U << bits_) - 1)) - 1;
    }

    std::vector<int> list() const;

    bool operator==(const ClusterNumbers& other) const { return cells_ == other.cells_ && *words_ == *other.words_; }

private:
    ClusterNumbers(std::vector<std::uint32_t> words, int cells);

    std::shared_ptr<const std::vector<std::uint32_t>> words_ = std::make_shared<std::vector<std::uint32_t>>(2);
    const std::uint8_t* bytes_ = nullptr;
    std::uint32_t bits_ = 0;
    int cells_ = 0;
};

}  // namespace cellproof
