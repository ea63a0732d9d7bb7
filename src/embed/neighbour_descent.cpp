#include "embed/neighbour_descent.hpp"

#include <algorithm>
#include <numeric>

#include "embed/projection_tree.hpp"

namespace cellproof {
namespace {

constexpr int descentTrees = 4;
constexpr int leastLeafPoints = 128;
constexpr int linksOnward = 24;
constexpr int mostLinksBack = 40;

}  // namespace

/// Where a search can go from each point: to its nearest neighbours, and to those that rank it highest. Without the
/// latter, few paths lead to an outlying point.
class NeighbourDescent::Links {
public:
    explicit Links(const NeighbourDescent& found) : starts_(found.pointAt_.size() + 1) {
        forEachLink(found, [&](int from, int, int) { ++starts_[from + 1]; });
        std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
        links_.resize(starts_.back());
        forEachLink(found, [&](int from, int number, int to) { links_[starts_[from] + number] = to; });
    }

    std::span<const int> of(int place) const {
        return {links_.data() + starts_[place], links_.data() + starts_[place + 1]};
    }

private:
    template <typename Visit>
    static void forEachLink(const NeighbourDescent& found, Visit visit) {
        constexpr int ranksInPass = 8;
        const int ranks = std::min(found.kept_, linksOnward), places = found.rounded_.count();
        struct Target {
            std::uint32_t furthest;
            int links;
        };
        std::vector<Target> targets(places);
        for (int place = 0; place < places; ++place) {
            const std::span<const Candidate> list = found.listAt(place);
            for (int rank = 0; rank < ranks; ++rank) visit(place, rank, pointOf(list[rank]));
            targets[place] = {squaredOf(list[ranks - 1]), ranks};
        }
        for (int first = 0; first < ranks; first += ranksInPass) {
            for (int place = 0; place < places; ++place) {
                for (const Candidate near : found.listAt(place).subspan(first, std::min(ranksInPass, ranks - first))) {
                    Target& target = targets[pointOf(near)];
                    if (target.links < ranks + mostLinksBack && target.furthest < squaredOf(near))
                        visit(pointOf(near), target.links++, place);
                }
            }
        }
    }

    std::vector<int> starts_;
    std::vector<int> links_;
};

NeighbourDescent::NeighbourDescent(const Points& points, int k, Seed seed, const Task& task)
    : points_(points),
      k_(k),
      kept_(std::min(std::max(k, linksOnward), points.count() - 1)),
      rounded_(points),
      pointAt_(projectionTree(rounded_, 16, seed.stream("order"), task.part(0, 0.2)).order),
      placeOf_(points.count()) {
    rounded_ = rounded_.select(pointAt_);
    for (int place = 0; place < points.count(); ++place) placeOf_[pointAt_[place]] = place;
    lists_.assign(static_cast<std::size_t>(points.count()) * kept_, noCandidate);
    searchLeaves(seed.stream("trees"), task.part(0.2, 1));
}

void NeighbourDescent::searchLeaves(Seed seed, const Task& task) {
    std::vector<ProjectionTree> forest(descentTrees);
    task.part(0, 0.3).forEach(descentTrees, [&](std::size_t tree, int) {
        forest[tree] = projectionTree(rounded_, std::max(kept_ + 1, leastLeafPoints), seed.stream(tree), task.quiet());
    });
    std::vector<BeamSearch> searches(task.threads(), BeamSearch(rounded_));
    for (int tree = 0; tree < descentTrees; ++tree) {
        const Task part = task.part(0.3, 1).part(1.0 * tree / descentTrees, (tree + 1.0) / descentTrees);
        part.forEach(forest[tree].leaves(), [&](std::size_t index, int thread) {
            const std::span<const int> leaf = forest[tree].leaf(static_cast<int>(index));
            BeamSearch& search = searches[thread];
            for (const int place : leaf) {
                search.start(place, kept_, listAt(place));
                search.meet(leaf);
                search.copyNearest(listAt(place));
            }
        });
    }
}

void NeighbourDescent::improve(double breadth, const Task& task) {
    const Links links(*this);
    std::vector<BeamSearch> searches(task.threads(), BeamSearch(rounded_));
    task.forEachBlock(rounded_.count(), 256, [&](int begin, int end, int thread) {
        BeamSearch& search = searches[thread];
        for (int place = begin; place < end; ++place) {
            search.start(place, static_cast<int>(breadth * kept_), listAt(place));
            for (int via = place; via >= 0; via = search.explore()) search.meet(links.of(via));
            search.copyNearest(listAt(place));
        }
    });
}

Neighbours NeighbourDescent::listsOf(std::span<const int> points, const Task& task) const {
    Neighbours found(static_cast<int>(points.size()), k_);
    found.exact = false;
    task.forEachBlock(found.points, 1024, [&](int begin, int end, int) {
        for (int i = begin; i < end; ++i) {
            std::ranges::transform(listAt(placeOf_[points[i]]).first(k_), found.of(i).begin(), [&](Candidate near) {
                const int other = pointAt_[pointOf(near)];
                return Neighbour{squaredDistance(points_.row(points[i]), points_.row(other), points_.stride()), other};
            });
            std::sort(found.of(i).begin(), found.of(i).end());
        }
    });
    return found;
}

}  // namespace cellproof
