#include "cluster/grid_tile.hpp"

#include <algorithm>
#include <limits>

#include "base/simd.hpp"

namespace cellproof {
namespace {

constexpr int registers = GridTile::size / simdWidth;

v128_t rootOf(v128_t squared) {
    return wasm_f32x4_sqrt(wasm_f32x4_convert_i32x4(squared));
}

}  // namespace

GridTile::GridTile(const GridPoints& points, int centres)
    : points_(points), columns_(points.stride), squared_(centres) {}

void GridTile::measure(const int* members, const GridPoints& centres) {
    gather(members);
    const int count = static_cast<int>(squared_.size());
    for (int centre = 0; centre + 1 < count; centre += 2) measureCentres<2>(centres, centre);
    if (count % 2 == 1) measureCentres<1>(centres, count - 1);
    rank(count);
}

int GridTile::squaredReach(int lane, float steps) const {
    const double reach = 1.0 + distance_[lane] + steps;
    return static_cast<int>(std::min<double>(reach * reach, std::numeric_limits<int>::max()));
}

void GridTile::gather(const int* members) {
    const int stride = points_.stride;
    Square* columns = columns_.data();
    for (int part = 0; part < registers; ++part, members += simdWidth) {
        const std::array rows{points_.row(members[0]), points_.row(members[1]), points_.row(members[2]),
                              points_.row(members[3])};
        for (int word = 0; word < stride; word += simdWidth) {
            const Square square = transposed({wasm_v128_load(rows[0] + word), wasm_v128_load(rows[1] + word),
                                              wasm_v128_load(rows[2] + word), wasm_v128_load(rows[3] + word)});
            for (int i = 0; i < simdWidth; ++i) columns[word + i][part] = square[i];
        }
    }
}

template <int Count>
void GridTile::measureCentres(const GridPoints& centres, int first) {
    const int pairs = centres.pairs;
    const Square* columns = columns_.data();
    std::array<Square, Count> dots{};
    const std::int32_t* words = centres.row(first);
    const int stride = centres.stride;
    // V8 turns indices into far more address arithmetic than it does moving pointers.
#pragma clang loop unroll(disable)
    for (const Square* column = columns; column != columns + pairs; ++column, ++words) {
        std::array<v128_t, Count> pair;
        for (int i = 0; i < Count; ++i) pair[i] = wasm_v128_load32_splat(words + i * stride);
        for (int part = 0; part < registers; ++part) {
            for (int i = 0; i < Count; ++i) {
                dots[i][part] = wasm_i32x4_add(dots[i][part], wasm_i32x4_dot_i16x8((*column)[part], pair[i]));
            }
        }
    }
    Square* out = &squared_[first];
    for (int i = 0; i < Count; ++i) {
        const v128_t centreLength = wasm_v128_load32_splat(words + i * stride);
        for (int part = 0; part < registers; ++part) {
            const v128_t lengths = wasm_i32x4_add(columns[pairs][part], centreLength);
            out[i][part] = wasm_i32x4_sub(lengths, wasm_i32x4_shl(dots[i][part], 1));
        }
    }
}

void GridTile::rank(int centres) {
    struct Ranking {
        v128_t least, second = wasm_i32x4_splat(std::numeric_limits<std::int32_t>::max()), nearest{};
    };
    // Each step waits for the one before, so two parts take turns.
    for (int part = 0; part < registers; part += 2) {
        std::array rankings{Ranking{squared_[0][part]}, Ranking{squared_[0][part + 1]}};
        v128_t centre{};
#pragma clang loop unroll(disable)
        for (const Square& squared : std::span(squared_).subspan(1, centres - 1)) {
            centre = wasm_i32x4_add(centre, wasm_i32x4_splat(1));
            for (int i = 0; i < 2; ++i) {
                auto& [least, second, nearest] = rankings[i];
                nearest = wasm_i32x4_max(nearest, wasm_v128_and(centre, wasm_i32x4_lt(squared[part + i], least)));
                second = wasm_i32x4_min(second, wasm_i32x4_max(least, squared[part + i]));
                least = wasm_i32x4_min(least, squared[part + i]);
            }
        }
        for (int lane = part * simdWidth; const auto& [least, second, nearest] : rankings) {
            wasm_v128_store(&nearest_[lane], nearest);
            wasm_v128_store(&distance_[lane], rootOf(least));
            wasm_v128_store(&lead_[lane], wasm_f32x4_sub(rootOf(second), rootOf(least)));
            lane += simdWidth;
        }
    }
}

}  // namespace cellproof
