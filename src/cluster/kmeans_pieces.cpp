#include "cluster/kmeans_pieces.hpp"

#include <algorithm>
#include <limits>
#include <numeric>
#include <span>
#include <tuple>
#include <utility>

#include "base/partition.hpp"
#include "base/simd.hpp"
#include "cluster/hartigan.hpp"
#include "cluster/lloyd.hpp"
#include "cluster/seeding.hpp"

namespace cellproof {
namespace {

/// The pieces' first centres come from a sample. A smaller one misses rare groups that deserve a cluster.
constexpr int leastSample = 12288;
constexpr int sampledPerPiece = 32;

constexpr int iterationsForPieces = 3;
constexpr int passesOverPieces = 100;
constexpr int mostSpareClusters = 3;

/// About `size` points. Half of a point's chance comes from its squared distance to the mean, because a few far
/// points can deserve a cluster (after Bachem, Lucic and Krause 2018).
std::vector<int> sampleWithOutliers(const GridPoints& points, int size, Seed seed) {
    const int count = points.count();
    const auto squaredRadius = [&](int point) { return 1.0 + points.row(point)[points.pairs]; };
    double total = 0;
    for (int point = 0; point < count; ++point) total += squaredRadius(point);

    Random random(seed);
    std::vector<int> sample;
    double due = random.uniform();
    for (int point = 0; point < count; ++point) {
        due -= 0.5 * size * (1.0 / count + squaredRadius(point) / total);
        if (due > 0 && count > size) continue;
        sample.push_back(point);
        due = 2 * random.uniform();
    }
    return sample;
}

/// Greedy k-means++ on weighted points, from a table of their distances.
class PieceSeeder {
public:
    explicit PieceSeeder(const Pieces& pieces) : count_(pieces.means.count()), costs_(count_, count_) {
        const Points& means = pieces.means;
        const double cells = std::accumulate(pieces.sizes.begin(), pieces.sizes.end(), 0);
        for (int a = 0; a < count_; ++a) {
            for (int b = 0; b < a; ++b) {
                const double squared = squaredDistance(means.row(a), means.row(b), means.stride());
                costs_.row(a)[b] = static_cast<float>(squared * pieces.sizes[b] / cells);
                costs_.row(b)[a] = static_cast<float>(squared * pieces.sizes[a] / cells);
            }
        }
    }

    /// The cluster of each piece.
    std::vector<int> seed(int k, Random& random) const {
        std::vector<int> centreOf(count_);
        const float* first = costs_.row(random.below(count_));
        std::vector<float> least(first, first + costs_.stride());
        std::vector<double> running(count_);
        for (int centre = 1; centre < k; ++centre) {
            std::inclusive_scan(least.begin(), least.begin() + count_, running.begin(), std::plus(), 0.0);
            std::pair best(std::numeric_limits<float>::infinity(), 0);
            for (int candidate = candidatesFor(k); candidate > 0; --candidate) {
                const int piece =
                    std::ranges::lower_bound(running, random.uniform() * running.back()) - running.begin();
                best = std::min(best, {costWith(piece, least), piece});
            }
            const float* costs = costs_.row(best.second);
            for (int piece = 0; piece < count_; ++piece) {
                if (costs[piece] >= least[piece]) continue;
                least[piece] = costs[piece];
                centreOf[piece] = centre;
            }
        }
        return centreOf;
    }

private:
    float costWith(int centre, std::span<const float> least) const {
        Float4 sum{};
        for (int piece = 0; piece < least.size(); piece += simdWidth) {
            sum += min4(load4(costs_.row(centre) + piece), load4(&least[piece]));
        }
        return sum4(sum);
    }

    int count_;
    Points costs_;  // A row has the cost of each piece if the row's own piece is its centre.
};

/// Joins the two clusters whose union adds the least inertia (Ward 1963). The last cluster takes the freed number.
void joinClosest(const Pieces& pieces, std::vector<int>& centreOf, int clusters) {
    const Clusters found = measureClusters(pieces.means, pieces.sizes, centreOf, clusters);
    std::tuple best(std::numeric_limits<double>::infinity(), 0, 0);
    for (int a = 0; a < clusters; ++a) {
        for (int b = a + 1; b < clusters; ++b) {
            const double weight = 1.0 * found.sizes[a] * found.sizes[b] / std::max(1, found.sizes[a] + found.sizes[b]);
            const float squared = squaredDistance(found.means.row(a), found.means.row(b), found.means.stride());
            best = std::min(best, {weight * squared, a, b});
        }
    }
    const auto [cost, kept, freed] = best;
    std::ranges::replace(centreOf, freed, kept);
    std::ranges::replace(centreOf, clusters - 1, freed);
}

/// The cluster of each piece after a random centre has jumped to a piece that is drawn by its cost.
std::vector<int> swapCentre(const Pieces& pieces, const Points& centres, Random& random) {
    const Points& means = pieces.means;
    const int jumping = random.below(centres.count());
    std::vector<int> centreOf(means.count());
    std::vector<float> least(means.count(), std::numeric_limits<float>::infinity());
    const auto offer = [&](int centre, const float* place) {
        for (int piece = 0; piece < means.count(); ++piece) {
            const float squared = squaredDistance(means.row(piece), place, means.stride());
            if (squared >= least[piece]) continue;
            least[piece] = squared;
            centreOf[piece] = centre;
        }
    };
    for (int centre = 0; centre < centres.count(); ++centre) {
        if (centre != jumping) offer(centre, centres.row(centre));
    }
    std::vector<double> running(means.count());
    double total = 0;
    for (int piece = 0; piece < means.count(); ++piece) {
        total += static_cast<double>(least[piece]) * pieces.sizes[piece];
        running[piece] = total;
    }
    offer(jumping, means.row(std::ranges::lower_bound(running, random.uniform() * total) - running.begin()));
    return centreOf;
}

}  // namespace

Pieces condense(const Points& points, const Grid& grid, int count, Seed seed) {
    const int size = std::max(leastSample, sampledPerPiece * count);
    const Points sample = points.select(sampleWithOutliers(grid.points(), size, seed.stream("sample")));
    const Points centres = sample.select(seedCentres(sample, {count, simdWidth}, seed.stream("seeds")));
    const Partition partition = numberBySize(lloyd(points, grid, centres, {iterationsForPieces}).centreOf);
    return measureClusters(points, std::vector(points.count(), 1), partition.clusterOf.list(), partition.clusters());
}

std::vector<Proposal> proposeCentres(const Pieces& pieces, const KMeansOptions& run, int most, const Task& task) {
    const int k = run.clusters;
    std::vector<Partition> seen;
    std::vector<Proposal> proposals;
    const auto tryFrom = [&](std::vector<int> centreOf) {
        task.report(0);
        Clusters fit = hartigan(pieces.means, pieces.sizes, centreOf, k, passesOverPieces);
        Partition partition = numberBySize(centreOf);
        if (std::ranges::find(seen, partition) != seen.end()) return;
        seen.push_back(std::move(partition));
        const double inertia = pieces.inertia + fit.inertia;
        proposals.insert(std::ranges::upper_bound(proposals, inertia, {}, &Proposal::inertia),
                         {std::move(fit.means), inertia});
        if (proposals.size() > most) proposals.pop_back();
    };

    const PieceSeeder seeder(pieces);
    Random random(run.seed.stream("starts"));
    for (int start = 0; start < run.starts; ++start) {
        // Joining spare clusters finds unions of distant groups, which have no piece in their middle to start from.
        int clusters = std::min(k + start % (mostSpareClusters + 1), pieces.means.count());
        std::vector<int> centreOf = seeder.seed(clusters, random);
        for (; clusters > k; --clusters) joinClosest(pieces, centreOf, clusters);
        tryFrom(std::move(centreOf));
    }
    for (int swap = 0; swap < run.starts / 2; ++swap) tryFrom(swapCentre(pieces, proposals.front().centres, random));
    return proposals;
}

}  // namespace cellproof
