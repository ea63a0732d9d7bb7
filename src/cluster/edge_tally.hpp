#pragma once

#include <algorithm>
#include <bit>
#include <ranges>
#include <span>
#include <vector>

#include "embed/graph.hpp"

namespace cellproof {

/// Adds up the weights of some edges by the group at their far end. A table with a place for every group would miss
/// the cache at each edge of a large graph, so this one is hashed, and only as large as those edges need.
class EdgeTally {
public:
    struct Sum {
        int group = none;
        float weight = 0;
    };

    explicit EdgeTally(int groups) : mostSlots_(std::bit_ceil<unsigned>(groups + 1)) {}

    /// Forgets the last sums, and makes room for this many edges.
    void start(std::size_t edges) {
        constexpr unsigned slotsPerEdge = 32;  // So that collisions are too rare to be mispredicted.
        for (const unsigned slot : std::span(used_).first(count_)) slots_[slot] = {};
        count_ = 0;
        const unsigned slots =
            std::min(mostSlots_, std::bit_ceil(std::min<unsigned>(edges + 1, mostSlots_)) * slotsPerEdge);
        mask_ = slots - 1;
        if (slots_.size() < slots) slots_.resize(slots);
        if (used_.size() <= edges) {
            used_.resize(edges + 1);
            groups_.resize(edges + 1);
        }
    }

    void add(std::span<const Edge> edges, const int* groupOf) {
        // A loop of its own lets these cache misses overlap.
        int* group = groups_.data();
        for (const Edge& edge : edges) *group++ = groupOf[edge.to];
        group = groups_.data();
        Sum* slots = slots_.data();
        unsigned* end = used_.data() + count_;
        for (const Edge& edge : edges) {
            // Whether a group is new cannot be predicted, so that takes no branch.
            const unsigned slot = slotOf(*group, slots, mask_);
            *end = slot;
            end += slots[slot].group == none;
            slots[slot] = {*group++, slots[slot].weight + edge.weight};
        }
        count_ = end - used_.data();
    }

    /// In the order in which the groups came.
    auto sums() const {
        return std::span(used_).first(count_) |
               std::views::transform([slots = slots_.data()](unsigned slot) { return slots[slot]; });
    }

    float weightOf(int group) const { return slots_[slotOf(group, slots_.data(), mask_)].weight; }

private:
    static constexpr int none = -1;

    static unsigned slotOf(int group, const Sum* slots, unsigned mask) {
        unsigned slot = group & mask;
        // Positive only for another group, and not for this one or for `none`.
        while ((slots[slot].group ^ group) > 0) slot = (slot + 1) & mask;
        return slot;
    }

    unsigned mostSlots_;
    unsigned mask_ = 0;
    std::vector<Sum> slots_;
    std::vector<unsigned> used_;
    std::size_t count_ = 0;
    std::vector<int> groups_;
};

}  // namespace cellproof
