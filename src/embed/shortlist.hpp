#pragma once

#include <algorithm>
#include <cmath>
#include <span>
#include <vector>

#include "base/points.hpp"
#include "embed/neighbours.hpp"

namespace cellproof {

/// The points nearest to one centre, among those offered so far. A thread reuses one for many centres.
class alignas(64) Shortlist {
public:
    explicit Shortlist(const Points& points) : points_(&points) {}

    void start(int centre, int capacity) {
        centre_ = points_->row(centre);
        entries_.assign(capacity, {{INFINITY, points_->count()}, true});
        firstUnexplored_ = capacity;
    }

    /// No point may be offered twice.
    void offer(Neighbour neighbour) {
        if (!(neighbour < entries_.back().neighbour)) return;
        std::size_t place = entries_.size() - 1;
        for (; place > 0 && neighbour < entries_[place - 1].neighbour; --place) entries_[place] = entries_[place - 1];
        entries_[place] = {neighbour, false};
        firstUnexplored_ = std::min(firstUnexplored_, place);
    }

    /// Measures four at a time, so that their sums and their cache misses overlap.
    void offer(std::span<const int> candidates) {
        const int stride = points_->stride();
        std::size_t next = 0;
        for (; next + 4 <= candidates.size(); next += 4) {
            const float* rows[4];
            for (int i = 0; i < 4; ++i) rows[i] = points_->row(candidates[next + i]);
            Float4 sums[4]{};
            for (int at = 0; at < stride; at += simdWidth) {
                const Float4 centre = load4(centre_ + at);
                for (int i = 0; i < 4; ++i) {
                    const Float4 difference = centre - load4(rows[i] + at);
                    sums[i] += difference * difference;
                }
            }
            const float limit = entries_.back().neighbour.squaredDistance;
            for (int i = 0; i < 4; ++i) {
                if (const float squared = sum4(sums[i]); squared <= limit) offer({squared, candidates[next + i]});
            }
        }
        for (const int point : candidates.subspan(next)) {
            offer({squaredDistance(centre_, points_->row(point), stride), point});
        }
    }

    /// The nearest point that this has not returned before, or -1.
    int explore() {
        while (firstUnexplored_ < entries_.size() && entries_[firstUnexplored_].explored) ++firstUnexplored_;
        if (firstUnexplored_ == entries_.size()) return -1;
        entries_[firstUnexplored_].explored = true;
        return entries_[firstUnexplored_].neighbour.point;
    }

    void copyNearest(std::span<Neighbour> to) const {
        for (std::size_t i = 0; i < to.size(); ++i) to[i] = entries_[i].neighbour;
    }

private:
    struct Entry {
        Neighbour neighbour;
        bool explored = false;
    };

    const Points* points_;
    const float* centre_ = nullptr;
    std::vector<Entry> entries_;
    std::size_t firstUnexplored_ = 0;
};

}  // namespace cellproof
