#pragma once

#include <wasm_simd128.h>
#include <array>

#include <cstring>

namespace cellproof {

/// Four floats in one register. Sums run in a fixed order, so they are the same on every machine.
using Float4 = float __attribute__((vector_size(16)));

inline constexpr int simdWidth = 4;

constexpr int paddedToSimd(int count) {
    return (count + simdWidth - 1) / simdWidth * simdWidth;
}

inline Float4 load4(const float* from) {
    Float4 values;
    std::memcpy(&values, from, sizeof values);
    return values;
}

inline void store4(float* to, Float4 values) {
    std::memcpy(to, &values, sizeof values);
}

inline Float4 splat4(float value) {
    return Float4{value, value, value, value};
}

/// One instruction, where the standard minimum would be four library calls.
inline Float4 min4(Float4 a, Float4 b) {
    return __builtin_wasm_pmin_f32x4(a, b);
}

inline bool anyAtMost(Float4 values, float limit) {
    return wasm_v128_any_true(values <= limit);
}

inline float sum4(Float4 values) {
    return (values[0] + values[2]) + (values[1] + values[3]);
}

/// `length` is a multiple of `simdWidth`, as the stride of Points is.
inline float squaredDistance(const float* a, const float* b, int length) {
    Float4 sum{};
    for (int i = 0; i < length; i += simdWidth) {
        const Float4 difference = load4(a + i) - load4(b + i);
        sum += difference * difference;
    }
    return sum4(sum);
}

/// `length` is a multiple of `simdWidth`.
inline float dot(const float* a, const float* b, int length) {
    Float4 sum{};
    for (int i = 0; i < length; i += simdWidth) sum += load4(a + i) * load4(b + i);
    return sum4(sum);
}

using FourRows = std::array<const float*, 4>;

/// The sums of `term` between `a` and four rows at once, so that they and their cache misses overlap.
[[gnu::always_inline]] inline std::array<float, 4> sumsWithFour(const float* a, const FourRows& rows, int length,
                                                                auto term) {
    std::array<Float4, 4> sums{};
    for (int at = 0; at < length; at += simdWidth) {
        const Float4 own = load4(a + at);
        for (int i = 0; i < 4; ++i) sums[i] += term(own, load4(rows[i] + at));
    }
    return {sum4(sums[0]), sum4(sums[1]), sum4(sums[2]), sum4(sums[3])};
}

/// Exactly what `squaredDistance` gives for each.
[[gnu::always_inline]] inline std::array<float, 4> squaredDistances(const float* a, const FourRows& rows, int length) {
    return sumsWithFour(a, rows, length, [](Float4 x, Float4 y) { return (x - y) * (x - y); });
}

/// Exactly what `dot` gives for each.
inline std::array<float, 4> dots(const float* a, const FourRows& rows, int length) {
    return sumsWithFour(a, rows, length, [](Float4 x, Float4 y) { return x * y; });
}

}  // namespace cellproof
