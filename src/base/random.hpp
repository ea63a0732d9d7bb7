#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <utility>
#include <vector>

namespace cellproof {

/// The finaliser of SplitMix64 (Steele, Lea and Flood 2014): every input bit affects every output bit.
constexpr std::uint64_t mixBits(std::uint64_t bits) {
    bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9;
    bits = (bits ^ (bits >> 27)) * 0x94d049bb133111eb;
    return bits ^ (bits >> 31);
}

/// Names one random stream. Independent streams derive from it by purpose or by number.
struct Seed {
    std::uint64_t value = 0;

    Seed stream(std::uint64_t number) const { return {mixBits(mixBits(value + 0x9e3779b97f4a7c15) ^ number)}; }
    Seed stream(std::string_view purpose) const;
};

/// SplitMix64 with its own distributions, because those of <random> differ between standard libraries.
class Random {
public:
    explicit Random(Seed seed) : state_(mixBits(seed.value)) {}

    std::uint64_t bits() { return mixBits(state_ += 0x9e3779b97f4a7c15); }

    /// Uniform in [0, 1).
    double uniform() { return static_cast<double>(bits() >> 11) * 0x1.0p-53; }

    /// Uniform in [0, bound).
    int below(int bound) { return static_cast<int>(uniform() * bound); }

    double normal();

    template <typename T>
    void shuffle(std::span<T> values) {
        for (int last = static_cast<int>(values.size()) - 1; last > 0; --last) {
            std::swap(values[last], values[below(last + 1)]);
        }
    }

    std::vector<int> permutation(int count);

    /// A uniform sample of `size` different numbers below `count`, ascending; all of them if `size >= count`.
    std::vector<int> sample(int count, int size);

private:
    std::uint64_t state_;
};

}  // namespace cellproof
