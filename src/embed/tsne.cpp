#include "embed/tsne.hpp"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <numeric>

#include "embed/affinities.hpp"
#include "embed/neighbours.hpp"
#include "embed/repulsion.hpp"

namespace cellproof {
namespace {

constexpr int pointsPerBlock = 128;
constexpr int iterationsPerOrder = 8;
constexpr float descentAngle = 0.7f;
constexpr float measuringAngle = 0.25f;
constexpr double startingDeviation = 1e-4;
constexpr float leastGain = 0.01f;
constexpr float longestStep = 5;  // Keeps too high a learning rate from flinging points away.

Repulsion repulsionOf(const Tsne& tsne, float angle, const TsneOptions& options, const Task& task) {
    return repulsion(tsne.positions, tsne.order, std::ssize(tsne.order) <= options.exactUpTo ? 0 : angle, task);
}

/// x and y of two points in one register.
Float4 loadPair(const float* positions, int first, int second) {
    using Float2 = float __attribute__((vector_size(8)));
    Float2 a;
    Float2 b;
    std::memcpy(&a, positions + 2 * first, sizeof a);
    std::memcpy(&b, positions + 2 * second, sizeof b);
    return __builtin_shufflevector(a, b, 0, 1, 2, 3);
}

/// x and y of the sum of weight × kernel × (the point − its neighbour).
std::pair<float, float> attraction(std::span<const Edge> edges, const float* positions, int point) {
    const Float4 x = splat4(positions[2 * point]);
    const Float4 y = splat4(positions[2 * point + 1]);
    Float4 sumX{};
    Float4 sumY{};
    const auto addFour = [&](const Edge* four) {
        const Float4 low = loadPair(positions, four[0].to, four[1].to);
        const Float4 high = loadPair(positions, four[2].to, four[3].to);
        const Float4 dx = x - __builtin_shufflevector(low, high, 0, 2, 4, 6);
        const Float4 dy = y - __builtin_shufflevector(low, high, 1, 3, 5, 7);
        const Float4 weights{four[0].weight, four[1].weight, four[2].weight, four[3].weight};
        const Float4 pull = weights / (1.f + dx * dx + dy * dy);
        sumX += pull * dx;
        sumY += pull * dy;
    };
    std::size_t at = 0;
    for (; at + simdWidth <= edges.size(); at += simdWidth) addFour(&edges[at]);
    Edge rest[simdWidth]{};
    std::ranges::copy(edges.subspan(at), rest);
    addFour(rest);
    return {sum4(sumX), sum4(sumY)};
}

void descend(Tsne& tsne, std::span<const float> gradient, float momentum, float rate) {
    for (std::size_t i = 0; i < gradient.size(); ++i) {
        float& velocity = tsne.velocities[i];
        float& gain = tsne.gains[i];
        gain = velocity * gradient[i] < 0 ? gain + 0.2f : std::max(leastGain, gain * 0.8f);
        velocity = std::clamp(momentum * velocity - rate * gain * gradient[i], -longestStep, longestStep);
        tsne.positions[i] += velocity;
    }
}

/// Gains make the map drift, and far from the origin a float cannot resolve a map that exaggeration has shrunk.
void centre(std::span<float> positions) {
    for (const std::size_t axis : {0, 1}) {
        double sum = 0;
        for (std::size_t i = axis; i < positions.size(); i += 2) sum += positions[i];
        const auto mean = static_cast<float>(2 * sum / positions.size());
        for (std::size_t i = axis; i < positions.size(); i += 2) positions[i] -= mean;
    }
}

}  // namespace

Graph tsneAffinities(const Points& points, const TsneOptions& options, const Task& task) {
    const int k = points.count() <= options.exactUpTo ? points.count() : static_cast<int>(3 * options.perplexity) + 1;
    // The neighbours that a search misses are mostly the farthest, which weigh next to nothing.
    const NeighbourOptions search{.k = k, .recall = 0.9, .seed = options.seed};
    return affinities(nearestNeighbours(points, search, task.part(0, 0.8)), options.perplexity, task.part(0.8, 1));
}

Tsne startTsne(const Points& components, Seed seed) {
    const int count = components.count();
    Tsne tsne;
    for (int point = 0; point < count; ++point) {
        tsne.positions.insert(tsne.positions.end(), components.row(point), components.row(point) + 2);
    }
    centre(tsne.positions);
    double squares = 0;
    for (int point = 0; point < count; ++point) squares += std::pow(tsne.positions[2 * point], 2);
    const double scale = squares > 0 ? std::sqrt(count / squares) : 0;
    Random random(seed.stream("start"));
    for (float& value : tsne.positions) {
        value = static_cast<float>(startingDeviation * (scale * value + 0.01 * (random.uniform() - 0.5)));
    }
    tsne.velocities.assign(2 * count, 0);
    tsne.gains.assign(2 * count, 1);
    tsne.order = compactOrder(tsne.positions);
    return tsne;
}

std::vector<float> tsneGradient(const Graph& affinities, const Tsne& tsne, double exaggeration,
                                const TsneOptions& options, const Task& task) {
    Repulsion pushes = repulsionOf(tsne, descentAngle, options, task.part(0, 0.5));
    std::vector<float> gradient = std::move(pushes.forces);
    task.part(0.5, 1).forEachBlock(affinities.nodes(), pointsPerBlock, [&](int begin, int end, int /*thread*/) {
        const auto combine = [&](float pull, float& push) {
            push = static_cast<float>(4 * (exaggeration * pull - push / pushes.kernelSum));
        };
        for (int point = begin; point < end; ++point) {
            const auto [x, y] = attraction(affinities.edgesOf(point), tsne.positions.data(), point);
            combine(x, gradient[2 * point]);
            combine(y, gradient[2 * point + 1]);
        }
    });
    return gradient;
}

Tsne continueTsne(const Graph& affinities, Tsne tsne, int iterations, const TsneOptions& options, const Task& task) {
    const int earlyIterations = std::clamp(options.iterations / 4, 1, 250);
    const auto rate = static_cast<float>(
        options.learningRate.value_or(std::max(50.0, affinities.nodes() / (4 * options.exaggeration))));
    const int steps = std::min(iterations, options.iterations - tsne.iterationsDone);
    for (int step = 1; step <= steps; ++step) {
        // Exaggeration fades rather than stops, because a sudden release tears groups apart.
        const double fade = std::clamp(2.0 - 2.0 * tsne.iterationsDone / earlyIterations, 0.0, 1.0);
        const auto gradient =
            tsneGradient(affinities, tsne, 1 + fade * (options.exaggeration - 1), options, task.quiet());
        descend(tsne, gradient, fade > 0 ? 0.5f : 0.9f, rate);
        centre(tsne.positions);
        ++tsne.iterationsDone;
        if (tsne.iterationsDone % iterationsPerOrder == 0) tsne.order = compactOrder(tsne.positions);
        task.report(static_cast<double>(step) / steps);
    }
    return tsne;
}

double tsneDivergence(const Graph& affinities, const Tsne& tsne, const TsneOptions& options, const Task& task) {
    const double kernelSum = repulsionOf(tsne, measuringAngle, options, task.part(0, 0.5)).kernelSum;
    std::vector<double> sums(affinities.nodes());
    task.part(0.5, 1).forEachBlock(affinities.nodes(), pointsPerBlock, [&](int begin, int end, int /*thread*/) {
        for (int point = begin; point < end; ++point) {
            for (const Edge& edge : affinities.edgesOf(point)) {
                const double dx = tsne.positions[2 * point] - tsne.positions[2 * edge.to];
                const double dy = tsne.positions[2 * point + 1] - tsne.positions[2 * edge.to + 1];
                sums[point] += edge.weight * std::log(edge.weight * kernelSum * (1 + dx * dx + dy * dy));
            }
        }
    });
    return std::accumulate(sums.begin(), sums.end(), 0.0);
}

}  // namespace cellproof
