#pragma once

#include <algorithm>
#include <cmath>
#include <span>
#include <vector>

#include "base/points.hpp"
#include "embed/neighbours.hpp"

namespace cellproof {

/// The points nearest to one centre, among those offered so far.
class Shortlist {
public:
    explicit Shortlist(const Points& points) : points_(&points) {}

    /// `centre` is a row of points with the same dimensions.
    void start(const float* centre, int capacity) {
        centre_ = centre;
        entries_.assign(capacity, {INFINITY, points_->count()});
    }

    /// No point may be offered twice.
    void offer(Neighbour neighbour) {
        if (!(neighbour < entries_.back())) return;
        std::size_t place = entries_.size() - 1;
        for (; place > 0 && neighbour < entries_[place - 1]; --place) entries_[place] = entries_[place - 1];
        entries_[place] = neighbour;
    }

    void offer(std::span<const int> candidates) {
        const int stride = points_->stride();
        std::size_t next = 0;
        for (; next + 4 <= candidates.size(); next += 4) {
            FourRows rows;
            for (int i = 0; i < 4; ++i) rows[i] = points_->row(candidates[next + i]);
            const std::array<float, 4> squared = squaredDistances(centre_, rows, stride);
            const float limit = entries_.back().squaredDistance;
            for (int i = 0; i < 4; ++i) {
                if (squared[i] <= limit) offer({squared[i], candidates[next + i]});
            }
        }
        for (const int point : candidates.subspan(next)) {
            offer({squaredDistance(centre_, points_->row(point), stride), point});
        }
    }

    void copyNearest(std::span<Neighbour> to) const { std::ranges::copy(entries_, to.begin()); }

private:
    const Points* points_;
    const float* centre_ = nullptr;
    std::vector<Neighbour> entries_;
};

}  // namespace cellproof
