#pragma once

#include <array>
#include <span>
#include <utility>

#include "base/points.hpp"

namespace cellproof {

/// For the columns from `first` on that fill this many registers, in which the sums can then stay.
template <int Registers, typename Weighted>
void addWeightedColumns(std::span<const Weighted> entries, const Points& rows, int first, float* sum) {
    std::array<Float4, Registers> sums;
    for (int i = 0; i < Registers; ++i) sums[i] = load4(sum + first + i * simdWidth);
    const float* columns = rows.row(0) + first;
    for (const int stride = rows.stride(); const auto [place, weight] : entries) {
        const float* row = columns + place * stride;
#pragma unroll
        for (int i = 0; i < Registers; ++i) sums[i] += weight * load4(row + i * simdWidth);
    }
    for (int i = 0; i < Registers; ++i) store4(sum + first + i * simdWidth, sums[i]);
}

/// Each entry is a row's place and a weight. Adds their products to `sum`, in order.
template <typename Weighted>
void addWeightedRows(std::span<const Weighted> entries, const Points& rows, float* sum) {
    constexpr int mostRegisters = 9;
    constexpr auto adders = []<int... Fewer>(std::integer_sequence<int, Fewer...>) {
        return std::array{addWeightedColumns<Fewer + 1, Weighted>...};
    }(std::make_integer_sequence<int, mostRegisters>());
    // A narrow pass takes as long as a wide one, since each sum waits for the last. So they are few and even.
    const int registers = rows.stride() / simdWidth;
    for (int done = 0, passes = (registers + mostRegisters - 1) / mostRegisters; passes > 0; --passes) {
        const int width = (registers - done) / passes;
        adders[width - 1](entries, rows, done * simdWidth, sum);
        done += width;
    }
}

}  // namespace cellproof
