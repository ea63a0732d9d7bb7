#pragma once

#include <cstdint>
#include <cstring>
#include <span>

// An entry is two bytes: the step from the previous gene, and the count. Where either does not fit in
// 1…255, its byte is 0 and four more follow: the gene's index, or the value as a float.

namespace cellproof {

struct Entry {
    int gene = 0;
    float value = 0;
};

inline constexpr int longestCodedEntry = 10;
inline constexpr int beforeFirstGene = -1;

/// Returns the end of what it wrote.
inline std::uint8_t* writeEntry(std::uint8_t* to, int previousGene, Entry entry) {
    const int step = entry.gene - previousGene;
    const bool smallStep = step >= 1 && step <= 255;
    const bool smallCount =
        entry.value >= 1 && entry.value <= 255 && static_cast<float>(static_cast<int>(entry.value)) == entry.value;
    *to++ = smallStep ? step : 0;
    *to++ = smallCount ? static_cast<int>(entry.value) : 0;
    if (!smallStep) to = static_cast<std::uint8_t*>(std::memcpy(to, &entry.gene, 4)) + 4;
    if (!smallCount) to = static_cast<std::uint8_t*>(std::memcpy(to, &entry.value, 4)) + 4;
    return to;
}

class RowReader {
public:
    /// The rest of a row is read from the gene of the entry before it.
    explicit RowReader(std::span<const std::uint8_t> bytes, int previousGene = beforeFirstGene)
        : at_(bytes.data()), end_(at_ + bytes.size()), gene_(previousGene) {}

    std::size_t bytesLeft() const { return end_ - at_; }

    bool done() const { return at_ == end_; }

    Entry next() {
        const int step = at_[0];
        const int count = at_[1];
        at_ += 2;
        gene_ = step != 0 ? gene_ + step : take<int>();
        return {gene_, count != 0 ? static_cast<float>(count) : take<float>()};
    }

private:
    template <typename T>
    T take() {
        T value;
        std::memcpy(&value, at_, sizeof value);
        at_ += sizeof value;
        return value;
    }

    const std::uint8_t* at_;
    const std::uint8_t* end_;
    int gene_;
};

}  // namespace cellproof
