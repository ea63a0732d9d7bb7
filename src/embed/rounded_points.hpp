#pragma once

#include <wasm_simd128.h>

#include <cstdint>
#include <span>
#include <vector>

#include "base/points.hpp"

namespace cellproof {

/// Points rounded to 16-bit integers, at a scale on which squared distances fit 31 bits. A search that jumps between
/// points waits mostly for memory, and these take half of it.
class RoundedPoints {
public:
    explicit RoundedPoints(const Points& points);

    int count() const { return count_; }
    int registers() const { return registers_; }
    const v128_t* row(int point) const { return values_.data() + static_cast<std::size_t>(point) * registers_; }

    RoundedPoints select(std::span<const int> points) const;

private:
    RoundedPoints(int count, int registers)
        : count_(count), registers_(registers), values_(static_cast<std::size_t>(count) * registers) {}

    int count_;
    int registers_;
    std::vector<v128_t> values_;
};

}  // namespace cellproof
