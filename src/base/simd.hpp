#pragma once

#include <wasm_simd128.h>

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

}  // namespace cellproof
