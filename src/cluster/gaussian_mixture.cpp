#include "cluster/gaussian_mixture.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numbers>
#include <utility>
#include <vector>

#include "cluster/checks.hpp"
#include "cluster/kmeans.hpp"

namespace cellproof {
namespace {

/// A component that is this much less likely than the best, in logs, takes no share of a point.
constexpr double negligible = -20;

/// Where a row starts in a packed lower triangle.
constexpr int triangle(int row) {
    return row * (row + 1) / 2;
}

/// Weighted sums of the offsets from a component's mean, and of their products.
struct Moments {
    double weight = 0;
    std::vector<double> sums;
    std::vector<double> products;

    explicit Moments(int dimensions) : sums(dimensions), products(triangle(dimensions)) {}

    void add(const float* point, const std::vector<double>& mean, double share) {
        weight += share;
        for (int i = 0; i < sums.size(); ++i) {
            const double weighted = share * (point[i] - mean[i]);
            sums[i] += weighted;
            for (int j = 0; j <= i; ++j) products[triangle(i) + j] += weighted * (point[j] - mean[j]);
        }
    }

    void add(const Moments& other) {
        weight += other.weight;
        for (int i = 0; i < sums.size(); ++i) sums[i] += other.sums[i];
        for (int i = 0; i < products.size(); ++i) products[i] += other.products[i];
    }
};

struct Component {
    std::vector<double> mean;
    std::vector<double> factor;  // Cholesky's, of the covariance, with the diagonal inverted.
    double logPeak = 0;          // The weighted density at the mean.

    /// `ridge` is added to the variances, so that duplicates and points on a line have a density.
    void fit(const Moments& moments, int points, double ridge) {
        const double weight = moments.weight + 1e-15;
        logPeak = std::log(weight / points);
        factor.resize(moments.products.size());
        for (int i = 0; i < mean.size(); ++i) {
            mean[i] += moments.sums[i] / weight;
            for (int j = 0; j <= i; ++j) {
                double rest = (moments.products[triangle(i) + j] - moments.sums[i] * moments.sums[j] / weight) / weight;
                for (int k = 0; k < j; ++k) rest -= factor[triangle(i) + k] * factor[triangle(j) + k];
                factor[triangle(i) + j] =
                    j < i ? rest * factor[triangle(j) + j] : 1 / std::sqrt(std::max(rest, 0.0) + ridge);
            }
            logPeak += std::log(factor[triangle(i) + i]) - std::log(2 * std::numbers::pi) / 2;
        }
    }

    /// May stop early with any value below `floor`.
    double logDensity(const float* point, double floor, std::vector<double>& whitened) const {
        double result = logPeak;
        const double* entry = factor.data();
        for (int i = 0; i < mean.size() && result >= floor; ++i) {
            double rest = point[i] - mean[i];
            for (int j = 0; j < i; ++j) rest -= *entry++ * whitened[j];
            whitened[i] = rest * *entry++;
            result -= whitened[i] * whitened[i] / 2;
        }
        return result;
    }
};

struct Expectation {
    std::vector<Moments> moments;
    double logLikelihood = 0;
};

/// Shares each point among the components, and updates which of them is its `likeliest`.
Expectation expect(const Points& points, const std::vector<Component>& components, std::vector<int>& likeliest,
                   const Task& task) {
    Expectation total{std::vector(components.size(), Moments(points.dimensions()))};
    const int blockSize = std::max(256, points.count() / 32 + 1);
    std::vector blocks((points.count() + blockSize - 1) / blockSize, total);
    task.forEachBlock(points.count(), blockSize, [&](int begin, int end, int) {
        Expectation& block = blocks[begin / blockSize];
        std::vector<double> whitened(points.dimensions());
        std::vector<double> shares(components.size());
        for (int point = begin; point < end; ++point) {
            const float* row = points.row(point);
            const int before = likeliest[point];
            double best = components[before].logDensity(row, -std::numeric_limits<double>::infinity(), whitened);
            shares[before] = best;
            for (int c = 0; c < components.size(); ++c) {
                if (c != before) shares[c] = components[c].logDensity(row, best + negligible, whitened);
                if (shares[c] <= best) continue;
                best = shares[c];
                likeliest[point] = c;
            }
            double sum = 0;
            for (double& share : shares) {
                share = share - best > negligible ? std::exp(share - best) : 0;
                sum += share;
            }
            block.logLikelihood += best + std::log(sum);
            for (int c = 0; c < components.size(); ++c) {
                if (shares[c] > 0) block.moments[c].add(row, components[c].mean, shares[c] / sum);
            }
        }
    });
    for (const Expectation& block : blocks) {
        total.logLikelihood += block.logLikelihood / points.count();
        for (int c = 0; c < components.size(); ++c) total.moments[c].add(block.moments[c]);
    }
    return total;
}

GaussianMixtureResult fitFrom(const KMeansResult& start, const Points& points, const GaussianMixtureOptions& options,
                              const Task& task) {
    // A share of the variance within clusters, so that the unit of the coordinates does not matter.
    const double ridge = 1e-6 * (start.inertia > 0 ? start.inertia / points.count() / points.dimensions() : 1);

    std::vector<int> likeliest = start.partition.clusterOf.list();
    std::vector<Component> components(start.partition.clusters());
    Expectation current{std::vector(components.size(), Moments(points.dimensions())),
                        -std::numeric_limits<double>::infinity()};
    for (int point = 0; point < points.count(); ++point) {
        std::vector<double>& origin = components[likeliest[point]].mean;
        if (origin.empty()) origin.assign(points.row(point), points.row(point) + points.dimensions());
        current.moments[likeliest[point]].add(points.row(point), origin, 1);
    }

    for (int iteration = 0; iteration < options.maxIterations; ++iteration) {
        task.report(1.0 * iteration / options.maxIterations);
        for (int c = 0; c < components.size(); ++c) components[c].fit(current.moments[c], points.count(), ridge);
        const double before = current.logLikelihood;
        current = expect(points, components, likeliest, task.quiet());
        if (std::abs(current.logLikelihood - before) < options.tolerance) break;
    }
    task.report(1);
    return {numberBySize(likeliest), current.logLikelihood};
}

}  // namespace

GaussianMixtureResult gaussianMixture(const Points& points, const GaussianMixtureOptions& options, const Task& task) {
    requireAtLeast("The number of iterations", options.maxIterations, 1);
    // Few points give many poor optima and cheap fits. With many, k-means chooses among the starts.
    constexpr int starts = 6;
    const int fits = std::clamp(4000 / std::max(points.count(), 1), 1, starts);
    GaussianMixtureResult best;
    for (int fit = 0; fit < fits; ++fit) {
        const Task part = task.part(1.0 * fit / fits, (fit + 1.0) / fits);
        const KMeansOptions starting{
            .clusters = options.clusters, .starts = starts / fits, .seed = options.seed.stream(fit)};
        GaussianMixtureResult result =
            fitFrom(kmeans(points, starting, part.part(0, 0.2)), points, options, part.part(0.2, 1));
        if (fit == 0 || result.logLikelihood > best.logLikelihood) best = std::move(result);
    }
    return best;
}

}  // namespace cellproof
