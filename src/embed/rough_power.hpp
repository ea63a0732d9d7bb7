#pragma once

#include <bit>
#include <cstdint>

#include "base/simd.hpp"

namespace cellproof {

/// base^exponent within 1.5% for exponents up to 2, where base and result are normal positive floats.
/// The logarithm and its inverse are each read off the float's bits, and corrected by a parabola.
inline Float4 roughPower(Float4 base, Float4 exponent) {
    using Int4 = std::int32_t __attribute__((vector_size(16)));
    const auto bits = std::bit_cast<Int4>(base);
    const auto mantissa = std::bit_cast<Float4>((bits & 0x007fffff) | 0x3f800000);
    const Float4 octave = __builtin_convertvector(bits >> 23, Float4);
    const Float4 log2 = exponent * (octave + ((2.024658f - 0.344848f * mantissa) * mantissa - 128.674873f));

    // Adding this leaves the nearest whole number in the low bits.
    constexpr float rounder = 0x1.8p23f;
    const Float4 rounded = log2 + rounder;
    const Float4 rest = log2 - (rounded - rounder);
    const Float4 power = 1.000443f + rest * (0.703448f + 0.238429f * rest);
    return std::bit_cast<Float4>(std::bit_cast<Int4>(power) + (std::bit_cast<Int4>(rounded) << 23));
}

}  // namespace cellproof
