#include "base/cluster_numbers.hpp"

#include <algorithm>
#include <bit>

namespace cellproof {
namespace {

/// A number is read from the four bytes at its first bit. That allows for more clusters than a study has cells.
constexpr std::uint32_t mostBitsOfCluster = 25;

/// With one for the number of bits, and one to spare for that read.
std::size_t wordsForClusters(std::uint64_t cells, std::uint32_t bits) {
    return (cells * bits + 31) / 32 + 2;
}

std::vector<std::uint32_t> packedClusters(std::span<const int> numbers) {
    int highest = -1;
    for (const int number : numbers) highest = std::max(highest, number);
    const std::uint32_t bits = std::bit_width<std::uint32_t>(highest + 1);
    std::vector<std::uint32_t> words(wordsForClusters(numbers.size(), bits));
    words[0] = bits;
    std::uint32_t* next = &words[1];
    std::uint64_t waiting = 0;
    std::uint32_t waitingBits = 0;
    for (const int number : numbers) {
        waiting |= static_cast<std::uint64_t>(number + 1) << waitingBits;
        waitingBits += bits;
        if (waitingBits < 32) continue;
        *next++ = static_cast<std::uint32_t>(waiting);
        waiting >>= 32;
        waitingBits -= 32;
    }
    *next = static_cast<std::uint32_t>(waiting);
    return words;
}

}  // namespace

ClusterNumbers::ClusterNumbers(std::span<const int> numbers)
    : ClusterNumbers(packedClusters(numbers), static_cast<int>(numbers.size())) {}

ClusterNumbers::ClusterNumbers(std::vector<std::uint32_t> words, int cells)
    : words_(std::make_shared<std::vector<std::uint32_t>>(std::move(words))),
      bytes_(reinterpret_cast<const std::uint8_t*>(words_->data() + 1)),
      bits_(words_->front()),
      cells_(cells) {}

std::optional<ClusterNumbers> ClusterNumbers::fromWords(std::vector<std::uint32_t> words, int cells) {
    if (words.empty() || words[0] > mostBitsOfCluster || words.size() != wordsForClusters(cells, words[0])) return {};
    return ClusterNumbers(std::move(words), cells);
}

std::vector<int> ClusterNumbers::list() const {
    std::vector<int> numbers(cells_);
    const ClusterNumbers own = *this;  // So that the writes cannot seem to change it.
    for (int cell = 0; cell < own.cells_; ++cell) numbers[cell] = own[cell];
    return numbers;
}

}  // namespace cellproof
