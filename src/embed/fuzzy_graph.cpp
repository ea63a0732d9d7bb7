#include "embed/fuzzy_graph.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace cellproof {
namespace {

/// `excess` is scratch space of the list's size.
void weigh(std::span<const Neighbour> list, std::span<float> excess, std::span<float> weights) {
    const double withItself = static_cast<double>(list.size()) + 1;
    float nearest = 0;
    double meanDistance = 0;
    for (std::size_t i = 0; i < list.size(); ++i) {
        const float distance = std::sqrt(list[i].squaredDistance);
        if (nearest == 0) nearest = distance;
        excess[i] = distance - nearest;
        meanDistance += distance / withItself;
    }
    // The sum is convex and falls with the rate 1 / σ, so Newton's steps from 0 never pass the solution.
    const double target = std::log2(withItself);
    const double mostRate = 1000 / meanDistance;
    double rate = 0;
    for (int step = 0; step < 64; ++step) {
        double sum = 0;
        double slope = 0;
        for (std::size_t i = 0; i < list.size(); ++i) {
            weights[i] = std::exp(static_cast<float>(-rate * excess[i]));
            sum += weights[i];
            slope += weights[i] * excess[i];
        }
        if (sum - target < 1e-5 || slope == 0 || rate == mostRate) return;
        rate = std::min(rate + (sum - target) / slope, mostRate);
    }
}

/// Calls `visit(from, to, weight)` once for each edge.
template <typename Visit>
void forEachEdge(const Neighbours& neighbours, const std::vector<float>& weights, Visit visit) {
    for (int point = 0; point < neighbours.points; ++point) {
        for (int i = 0; i < neighbours.k; ++i) {
            const float weight = weights[static_cast<std::size_t>(point) * neighbours.k + i];
            if (weight > 0) visit(point, neighbours.of(point)[i].point, weight);
        }
    }
}

}  // namespace

Graph fuzzyGraph(const Neighbours& neighbours, const Task& task) {
    constexpr int block = 1024;
    const std::size_t k = neighbours.k;
    std::vector<float> directed(neighbours.lists.size());
    task.part(0, 0.5).forEachBlock(neighbours.points, block, [&](int begin, int end, int) {
        std::vector<float> excess(k);
        for (int point = begin; point < end; ++point) {
            weigh(neighbours.of(point), excess, std::span(directed).subspan(point * k, k));
        }
    });

    // An edge that both ends list is kept by the lower one.
    std::vector<float> joined(directed.size());
    task.part(0.5, 0.7).forEachBlock(neighbours.points, block, [&](int begin, int end, int) {
        for (int point = begin; point < end; ++point) {
            for (std::size_t i = 0; i < k; ++i) {
                const int other = neighbours.of(point)[i].point;
                const std::span<const Neighbour> list = neighbours.of(other);
                const std::size_t back = std::ranges::find(list, point, &Neighbour::point) - list.begin();
                if (back < k && other < point) continue;
                const double a = directed[point * k + i];
                const double b = back < k ? directed[other * k + back] : 0;
                joined[point * k + i] = static_cast<float>(a + b - a * b);
            }
        }
    });

    Graph graph;
    graph.starts.resize(neighbours.points + 1);
    forEachEdge(neighbours, joined, [&](int from, int to, float) {
        ++graph.starts[from + 1];
        ++graph.starts[to + 1];
    });
    std::partial_sum(graph.starts.begin(), graph.starts.end(), graph.starts.begin());
    graph.edges.resize(graph.starts.back());
    std::vector<int> next = graph.starts;
    forEachEdge(neighbours, joined, [&](int from, int to, float weight) {
        graph.edges[next[from]++] = {to, weight};
        graph.edges[next[to]++] = {from, weight};
    });
    task.part(0.8, 1).forEachBlock(neighbours.points, block, [&](int begin, int end, int) {
        for (int point = begin; point < end; ++point) {
            std::ranges::sort(graph.edges.begin() + graph.starts[point], graph.edges.begin() + next[point], {},
                              &Edge::to);
        }
    });
    return graph;
}

}  // namespace cellproof
