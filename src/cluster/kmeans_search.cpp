#include "cluster/kmeans_search.hpp"

#include <algorithm>
#include <bit>
#include <cstdint>
#include <utility>

#include "cluster/hartigan.hpp"
#include "cluster/kmeans_pieces.hpp"
#include "cluster/lloyd.hpp"

namespace cellproof {
namespace {

constexpr int leastPieces = 32;
constexpr int piecesPerCluster = 6;

/// Whole pieces fit borders only roughly, so the best proposals race for a few iterations on the points themselves.
constexpr int mostFinalists = 6;
constexpr double widestGapToBest = 0.01;
constexpr int iterationsInHeat = 5;

/// Among more points, one alone hardly shifts a centre, so single moves gain next to nothing.
constexpr int mostPointsForSingleMoves = 20000;
constexpr int passesOfSingleMoves = 10;

/// What decides a run's pieces. Their number is a power of two, so that most runs of a sweep share them.
struct PieceRecipe {
    int count = 0;
    std::uint64_t seed = 0;

    explicit PieceRecipe(const KMeansOptions& run)
        : count(static_cast<int>(std::bit_ceil<unsigned>(std::max(leastPieces, piecesPerCluster * run.clusters)))),
          seed(run.seed.stream("pieces").value) {}

    bool operator==(const PieceRecipe&) const = default;
};

std::vector<std::vector<Proposal>> proposeForRuns(const Points& points, const Grid& grid,
                                                  std::span<const KMeansOptions> runs, const Task& task) {
    std::vector<PieceRecipe> recipes;
    const auto recipeOf = [&](const KMeansOptions& run) {
        return std::ranges::find(recipes, PieceRecipe(run)) - recipes.begin();
    };
    for (const KMeansOptions& run : runs) {
        if (recipeOf(run) == recipes.size()) recipes.emplace_back(run);
    }
    std::vector<Pieces> pieces(recipes.size());
    task.part(0, 0.8).forEach(recipes.size(), [&](std::size_t i, int) {
        pieces[i] = condense(points, grid, recipes[i].count, Seed{recipes[i].seed});
    });

    std::vector<std::vector<Proposal>> proposals(runs.size());
    task.part(0.8, 1).forEach(runs.size(), [&](std::size_t i, int) {
        const KMeansOptions& run = runs[i];
        const Pieces& own = pieces[recipeOf(run)];
        if (own.means.count() <= run.clusters) return;
        proposals[i] = proposeCentres(own, run, mostFinalists, task.quiet());
        const double limit = proposals[i].front().inertia * (1 + widestGapToBest);
        std::erase_if(proposals[i], [&](const Proposal& proposal) { return proposal.inertia > limit; });
    });
    return proposals;
}

KMeansResult finishRun(const Points& points, const Grid& grid, Points centres, const KMeansOptions& run) {
    LloydResult fit = lloyd(points, grid, std::move(centres), {run.maxIterations, run.tolerance * grid.meanVariance()});
    if (points.count() > mostPointsForSingleMoves) return {numberBySize(fit.centreOf), fit.inertia, fit.iterations};
    const Clusters moved =
        hartigan(points, std::vector(points.count(), 1), fit.centreOf, run.clusters, passesOfSingleMoves);
    return {numberBySize(fit.centreOf), moved.inertia, fit.iterations};
}

}  // namespace

std::vector<std::optional<KMeansResult>> searchCondensed(const Points& points, const Grid& grid,
                                                         std::span<const KMeansOptions> runs, const Task& task) {
    std::vector<std::vector<Proposal>> proposals = proposeForRuns(points, grid, runs, task.part(0, 0.2));

    std::vector<std::pair<const KMeansOptions*, Proposal*>> heats;
    for (std::size_t i = 0; i < runs.size(); ++i) {
        if (proposals[i].size() < 2) continue;
        for (Proposal& proposal : proposals[i]) heats.emplace_back(&runs[i], &proposal);
    }
    task.part(0.2, 0.7).forEach(heats.size(), [&](std::size_t heat, int) {
        const auto [run, proposal] = heats[heat];
        LloydResult fit = lloyd(points, grid, proposal->centres,
                                {std::min(iterationsInHeat, run->maxIterations), run->tolerance * grid.meanVariance()});
        *proposal = {std::move(fit.centres), fit.inertia};
    });

    std::vector<std::optional<KMeansResult>> results(runs.size());
    task.part(0.7, 1).forEach(runs.size(), [&](std::size_t i, int) {
        if (proposals[i].empty()) return;
        const Proposal& best = *std::ranges::min_element(proposals[i], {}, &Proposal::inertia);
        results[i] = finishRun(points, grid, best.centres, runs[i]);
    });
    return results;
}

}  // namespace cellproof
