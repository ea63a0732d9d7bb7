#include "cluster/leiden_steps.hpp"

#include <algorithm>
#include <cmath>
#include <cstdint>

#include "base/lists.hpp"
#include "cluster/edge_tally.hpp"

namespace cellproof {
namespace {

/// Gives the waiting nodes in one order, round after round, so that their edges keep coming from memory in runs. At
/// first all are waiting.
class NodeQueue {
public:
    explicit NodeQueue(std::vector<int> order) : order_(std::move(order)), waiting_(order_.size() / 32 + 1, ~0U) {}

    /// Returns -1 if none is waiting.
    int take() {
        for (std::size_t tried = 0; tried < order_.size(); ++tried) {
            const int node = order_[next_];
            next_ = next_ + 1 == order_.size() ? 0 : next_ + 1;
            const std::uint32_t bit = 1U << (node & 31);
            if ((waiting_[node >> 5] & bit) == 0) continue;
            waiting_[node >> 5] ^= bit;
            return node;
        }
        return -1;
    }

    void addIf(bool wanted, int node) { waiting_[node >> 5] |= static_cast<std::uint32_t>(wanted) << (node & 31); }

private:
    std::vector<int> order_;
    std::vector<std::uint32_t> waiting_;
    std::size_t next_ = 0;
};

/// Random, but with short runs of nodes kept together, so that their edges come from memory in one stream.
std::vector<int> visitingOrder(int nodes, Random& random) {
    constexpr int fewestRuns = 4096;
    const int length = std::clamp(nodes / fewestRuns, 1, 32);
    std::vector<int> order;
    order.reserve(nodes);
    for (const int run : random.permutation((nodes + length - 1) / length)) {
        for (int node = run * length; node < std::min(nodes, (run + 1) * length); ++node) order.push_back(node);
    }
    return order;
}

std::vector<double> strengthsOfClusters(const LeidenLevel& level, std::span<const int> clusterOf) {
    std::vector<double> strengths(clusterOf.size());
    for (int node = 0; node < level.graph.nodes(); ++node) strengths[clusterOf[node]] += level.strengths[node];
    return strengths;
}

struct CandidateMerge {
    int part = 0;
    double gain = 0;
};

/// Draws one in proportion to exp(gain / randomness).
int drawMerge(std::span<CandidateMerge> merges, double randomness, Random& random) {
    constexpr double negligible = -20;
    const double best = std::ranges::max(merges, {}, &CandidateMerge::gain).gain;
    double total = 0;
    for (CandidateMerge& merge : merges) {
        const double exponent = (merge.gain - best) / randomness;
        if (exponent > negligible) total += std::exp(exponent);
        merge.gain = total;
    }
    const double drawn = random.uniform() * total;
    return std::ranges::find_if(merges.first(merges.size() - 1),
                                [&](const CandidateMerge& m) { return m.gain > drawn; })
        ->part;
}

}  // namespace

void moveNodes(const LeidenLevel& level, std::vector<int>& clusterOf, Random& random) {
    // A gain within the rounding of the tally could send a node back and forth for ever.
    constexpr double rounding = 1e-6;
    const int nodes = level.graph.nodes();
    std::vector<double> strengths = strengthsOfClusters(level, clusterOf);
    std::vector<int> members(nodes);
    for (const int cluster : clusterOf) ++members[cluster];
    std::vector<int> unused;
    for (int cluster = 0; cluster < nodes; ++cluster) {
        if (members[cluster] == 0) unused.push_back(cluster);
    }

    EdgeTally tally(nodes);
    int* const clusters = clusterOf.data();
    NodeQueue queue(visitingOrder(nodes, random));
    const auto moveNext = [&] {
        const int node = queue.take();
        if (node < 0) return false;
        const int from = clusters[node];
        const double strength = level.strengths[node];
        const std::span<const Edge> edges = level.graph.edgesOf(node);
        strengths[from] -= strength;
        if (--members[from] == 0) unused.push_back(from);

        tally.start(edges.size());
        tally.add(edges, clusters);
        const double cost = level.penalty * strength;
        CandidateMerge best{from, tally.weightOf(from) - cost * strengths[from] + rounding * strength};
        if (best.gain < 0) best = {unused.back(), 0};
        for (const auto [cluster, weight] : tally.sums()) {
            if (weight <= best.gain) continue;  // The cost, which is far away in memory, can only lower it.
            if (const double gain = weight - cost * strengths[cluster]; gain > best.gain) best = {cluster, gain};
        }

        strengths[best.part] += strength;
        if (members[best.part]++ == 0) unused.pop_back();
        if (best.part == from) return true;
        clusters[node] = best.part;
        for (const Edge& edge : edges) queue.addIf(clusters[edge.to] != best.part, edge.to);
        return true;
    };
    // A function of its own, because one that is running is not replaced by its optimised version.
    const auto moveSome = [&]() __attribute__((noinline)) {
        for (int left = 1024; left > 0; --left) {
            if (!moveNext()) return false;
        }
        return true;
    };
    while (moveSome()) continue;
}

std::vector<int> refineClusters(const LeidenLevel& level, std::span<const int> clusterOf, double randomness,
                                Random& random) {
    struct Part {
        double strength = 0;
        float outward = 0;  // The weight of its edges to the rest of its cluster.
        int cluster = 0;
    };
    const int nodes = level.graph.nodes();
    const std::vector<double> clusterStrengths = strengthsOfClusters(level, clusterOf);
    const auto wellConnected = [&](const Part& part) {
        return part.outward >= level.penalty * part.strength * (clusterStrengths[part.cluster] - part.strength);
    };

    std::vector<Part> parts(nodes);
    for (int node = 0; node < nodes; ++node) {
        Part& part = parts[node] = {level.strengths[node], 0, clusterOf[node]};
        for (const Edge& edge : level.graph.edgesOf(node)) {
            part.outward += clusterOf[edge.to] == part.cluster ? edge.weight : 0;
        }
    }

    std::vector<int> partOf = allPlaces(nodes);
    std::vector<std::uint8_t> joined(nodes);
    std::vector<CandidateMerge> merges;
    EdgeTally tally(nodes);
    for (const int node : visitingOrder(nodes, random)) {
        const Part alone = parts[node];
        if (joined[node] || !wellConnected(alone)) continue;
        tally.start(level.graph.edgesOf(node).size());
        tally.add(level.graph.edgesOf(node), partOf.data());
        merges.assign(1, {node, 0});
        for (const auto [number, weight] : tally.sums()) {
            const Part& part = parts[number];
            const double gain = weight - level.penalty * alone.strength * part.strength;
            if (part.cluster == alone.cluster && gain >= 0 && wellConnected(part)) merges.push_back({number, gain});
        }
        if (const int target = drawMerge(merges, randomness, random); target != node) {
            parts[target].strength += alone.strength;
            parts[target].outward += alone.outward - 2 * tally.weightOf(target);
            partOf[node] = target;
            joined[target] = 1;
        }
    }
    return partOf;
}

std::vector<int> connectedParts(const Graph& graph, std::span<const int> clusterOf) {
    constexpr int unseen = -1;
    std::vector<int> partOf(graph.nodes(), unseen);
    std::vector<int> pending;
    for (int first = 0; first < graph.nodes(); ++first) {
        if (partOf[first] != unseen) continue;
        partOf[first] = first;
        for (pending.push_back(first); !pending.empty();) {
            const int node = pending.back();
            pending.pop_back();
            for (const Edge& edge : graph.edgesOf(node)) {
                if (partOf[edge.to] != unseen || clusterOf[edge.to] != clusterOf[first]) continue;
                partOf[edge.to] = first;
                pending.push_back(edge.to);
            }
        }
    }
    return partOf;
}

int closeGaps(std::vector<int>& groupOf) {
    if (groupOf.empty()) return 0;
    std::vector<int> numbers(std::ranges::max(groupOf) + 1, -1);
    int groups = 0;
    for (int& group : groupOf) {
        if (numbers[group] < 0) numbers[group] = groups++;
        group = numbers[group];
    }
    return groups;
}

Graph mergeNodes(const Graph& graph, std::span<const int> partOf, int parts, Graph spare) {
    constexpr int none = -1;
    std::vector<int> firstMember(parts, none);
    std::vector<int> nextMember(graph.nodes());
    for (int node = graph.nodes() - 1; node >= 0; --node) {
        nextMember[node] = firstMember[partOf[node]];
        firstMember[partOf[node]] = node;
    }

    Graph merged = std::move(spare);
    merged.starts.resize(1);
    merged.edges.clear();
    merged.starts.reserve(parts + 1);
    merged.edges.reserve(std::min<std::uint64_t>(graph.edges.size(), static_cast<std::uint64_t>(parts) * parts));
    EdgeTally tally(parts);
    for (int part = 0; part < parts; ++part) {
        std::size_t edges = 0;
        for (int node = firstMember[part]; node != none; node = nextMember[node]) edges += graph.edgesOf(node).size();
        tally.start(edges);
        for (int node = firstMember[part]; node != none; node = nextMember[node])
            tally.add(graph.edgesOf(node), partOf.data());
        for (const auto [other, weight] : tally.sums()) {
            if (other != part) merged.edges.push_back({other, weight});
        }
        merged.starts.push_back(static_cast<int>(merged.edges.size()));
    }
    return merged;
}

}  // namespace cellproof
