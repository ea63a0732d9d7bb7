#include <algorithm>
#include <cmath>

#include "embed/umap.hpp"

namespace cellproof {
namespace {

/// Moves each node halfway to the weighted mean of its neighbours.
std::vector<float> smoothed(const Graph& graph, const std::vector<float>& positions, const Task& task) {
    std::vector<float> next = positions;
    task.forEachBlock(graph.nodes(), 2048, [&](int begin, int end, int) {
        for (int node = begin; node < end; ++node) {
            float x = 0, y = 0, total = 0;
            for (const auto [to, weight] : graph.edgesOf(node)) {
                x += weight * positions[2 * to];
                y += weight * positions[2 * to + 1];
                total += weight;
            }
            if (total == 0) continue;
            next[2 * node] = (positions[2 * node] + x / total) / 2;
            next[2 * node + 1] = (positions[2 * node + 1] + y / total) / 2;
        }
    });
    return next;
}

}  // namespace

UmapCurve umapCurve(double minDistance, double spread) {
    // Damped Gauss–Newton on umap-learn's 300 distances, in units of the spread.
    constexpr int distances = 300;
    double a = 1, b = 1;
    for (int step = 0; step < 60; ++step) {
        double aa = 0, ab = 0, bb = 0, towardsA = 0, towardsB = 0;
        for (int i = 1; i < distances; ++i) {
            const double distance = 3.0 * i / (distances - 1);
            const double power = std::pow(distance, 2 * b);
            const double fitted = 1 / (1 + a * power);
            const double residual = std::min(1.0, std::exp(minDistance / spread - distance)) - fitted;
            const double byLogA = -a * power * fitted * fitted;
            const double byB = byLogA * 2 * std::log(distance);
            aa += byLogA * byLogA;
            ab += byLogA * byB;
            bb += byB * byB;
            towardsA += byLogA * residual;
            towardsB += byB * residual;
        }
        const double damped = 0.5 / (aa * bb - ab * ab);
        a *= std::exp(damped * (bb * towardsA - ab * towardsB));
        b += damped * (aa * towardsB - ab * towardsA);
    }
    return {a / std::pow(spread, 2 * b), b};
}

Umap startUmap(const Graph& graph, const Points& components, Seed seed, const Task& task) {
    constexpr int smoothings = 20;
    constexpr float side = 10;
    constexpr double jitter = 0.01;  // Points at one spot could not push each other away.
    std::vector<float> positions;
    for (int node = 0; node < graph.nodes(); ++node) {
        positions.insert(positions.end(), components.row(node), components.row(node) + 2);
    }
    for (int step = 0; step < smoothings; ++step) positions = smoothed(graph, positions, task.quiet());

    Random random(seed.stream("start"));
    for (std::size_t axis = 0; axis < 2; ++axis) {
        float low = INFINITY, high = -INFINITY;
        for (std::size_t i = axis; i < positions.size(); i += 2) {
            low = std::min(low, positions[i]);
            high = std::max(high, positions[i]);
        }
        for (std::size_t i = axis; i < positions.size(); i += 2) {
            const float share = high > low ? (positions[i] - low) / (high - low) : 0;
            positions[i] = side * share + static_cast<float>(jitter * random.uniform());
        }
    }
    return {std::move(positions)};
}

}  // namespace cellproof
