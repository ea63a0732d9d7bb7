#pragma once

#include <vector>

#include "base/random.hpp"
#include "base/task.hpp"
#include "embed/beam_search.hpp"
#include "embed/neighbours.hpp"

namespace cellproof {

/// Approximate lists of nearest neighbours, which each round improves.
class NeighbourDescent {
public:
    /// Starts from random projection trees (Dasgupta and Freund 2008). There are more than `k` points, and they must
    /// outlive this.
    NeighbourDescent(const Points& points, int k, Seed seed, const Task& task);

    /// Each point follows the links of the round before from the nearest points that it knows, until those no longer
    /// change. It keeps `breadth` times as many of them as a list holds.
    void improve(double breadth, const Task& task);

    /// The best `k` of each of these points so far, with exact distances.
    Neighbours listsOf(std::span<const int> points, const Task& task) const;

private:
    class Links;

    std::span<Candidate> listAt(int place) {
        return std::span(lists_).subspan(static_cast<std::size_t>(place) * kept_, kept_);
    }
    std::span<const Candidate> listAt(int place) const {
        return std::span(lists_).subspan(static_cast<std::size_t>(place) * kept_, kept_);
    }
    void searchLeaves(Seed seed, const Task& task);

    const Points& points_;
    int k_;
    int kept_;
    // Points are stored by place, with near ones close in memory, so that a search finds in the cache what the last
    // read.
    RoundedPoints rounded_;
    std::vector<int> pointAt_;
    std::vector<int> placeOf_;
    std::vector<Candidate> lists_;
};

}  // namespace cellproof
