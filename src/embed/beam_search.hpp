#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <vector>

#include "embed/rounded_points.hpp"

namespace cellproof {

/// A rounded squared distance, a point, and in the lowest bit whether it was explored. Nearer ones are less.
using Candidate = std::uint64_t;
inline constexpr Candidate noCandidate = ~Candidate{0};

constexpr Candidate candidateOf(std::uint32_t squared, int point) {
    return Candidate{squared} << 32 | static_cast<std::uint32_t>(point) << 1;
}
constexpr std::uint32_t squaredOf(Candidate candidate) {
    return candidate >> 32;
}
constexpr int pointOf(Candidate candidate) {
    return static_cast<int>(static_cast<std::uint32_t>(candidate) >> 1);
}

/// The points nearest to one centre, among those met so far. A thread reuses one for many centres.
class alignas(64) BeamSearch {
public:
    explicit BeamSearch(const RoundedPoints& points) : points_(&points), met_(points.count() / 32 + 1) {}

    void start(int centre, int width, std::span<const Candidate> known) {
        for (const int point : std::span(history_).first(historySize_)) met_[point >> 5] = 0;
        historySize_ = 0;
        centre_ = points_->row(centre);
        beam_.assign(width, noCandidate);
        std::ranges::copy(known, beam_.begin());
        firstUnexplored_ = 0;
        makeRoom(known.size() + 1);
        remember(centre);
        for (const Candidate candidate : known) {
            if (candidate != noCandidate) remember(pointOf(candidate));
        }
    }

    /// Points may repeat.
    void meet(std::span<const int> points) {
        makeRoom(points.size());
        const int* fresh = history_.data() + historySize_;
        for (const int point : points) remember(point);
        const int* end = history_.data() + historySize_;
        // All are measured before any is ranked, so that no mispredicted branch keeps their cache misses apart.
        std::uint32_t* squared = squared_.data();
        for (const int* four = fresh; four < end; four += 4, squared += 4) wasm_v128_store(squared, measureFour(four));
        squared = squared_.data();
        for (; fresh < end; ++fresh, ++squared) {
            if (*squared <= squaredOf(beam_.back())) offer(candidateOf(*squared, *fresh));
        }
    }

    /// The nearest point that this has not returned before, or -1.
    int explore() {
        while (firstUnexplored_ < beam_.size() && (beam_[firstUnexplored_] & 1) != 0) ++firstUnexplored_;
        return firstUnexplored_ == beam_.size() ? -1 : pointOf(beam_[firstUnexplored_] |= 1);
    }

    void copyNearest(std::span<Candidate> to) const {
        for (std::size_t i = 0; i < to.size(); ++i)
            to[i] = beam_[i] == noCandidate ? noCandidate : beam_[i] & ~Candidate{1};
    }

private:
    /// With spare places for the last four, which hold earlier points.
    void makeRoom(std::size_t points) {
        if (history_.size() < historySize_ + points + 4) history_.resize(2 * (historySize_ + points + 4));
        if (squared_.size() < points + 4) squared_.resize(points + 4);
    }

    /// Without a branch, because whether a point is new cannot be predicted.
    void remember(int point) {
        std::uint32_t& word = met_[point >> 5];
        history_[historySize_] = point;
        historySize_ += (~word >> (point & 31)) & 1;
        word |= 1U << (point & 31);
    }

    v128_t measureFour(const int* four) const {
        const v128_t *a = points_->row(four[0]), *b = points_->row(four[1]), *c = points_->row(four[2]),
                     *d = points_->row(four[3]);
        v128_t sumA{}, sumB{}, sumC{}, sumD{};
#pragma clang loop unroll(disable)
        for (const v128_t *centre = centre_, *end = centre_ + points_->registers(); centre != end; ++centre) {
            const auto add = [&](v128_t& sum, const v128_t*& row) {
                const v128_t difference = wasm_i16x8_sub(*centre, *row++);
                sum = wasm_i32x4_add(sum, wasm_i32x4_dot_i16x8(difference, difference));
            };
            add(sumA, a);
            add(sumB, b);
            add(sumC, c);
            add(sumD, d);
        }
        const auto addPairs = [](v128_t x, v128_t y) {
            return wasm_i32x4_add(wasm_i32x4_shuffle(x, y, 0, 2, 4, 6), wasm_i32x4_shuffle(x, y, 1, 3, 5, 7));
        };
        return addPairs(addPairs(sumA, sumB), addPairs(sumC, sumD));
    }

    void offer(Candidate candidate) {
        if (candidate >= beam_.back()) return;
        Candidate* place = &beam_.back();
        for (const Candidate* first = beam_.data(); place != first && candidate < place[-1]; --place)
            *place = place[-1];
        *place = candidate;
        firstUnexplored_ = std::min<std::size_t>(firstUnexplored_, place - beam_.data());
    }

    const RoundedPoints* points_;
    const v128_t* centre_ = nullptr;
    std::vector<Candidate> beam_;
    std::size_t firstUnexplored_ = 0;
    std::vector<std::uint32_t> met_;  // A bit for each point, so that it stays in the cache.
    std::vector<int> history_;        // The points whose bits are set.
    std::size_t historySize_ = 0;
    std::vector<std::uint32_t> squared_;
};

}  // namespace cellproof
