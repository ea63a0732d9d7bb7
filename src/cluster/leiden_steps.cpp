#include "cluster/leiden_steps.hpp"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <numeric>

namespace cellproof {
namespace {

/// Adds up positive weights by group, at a cost that does not depend on the number of groups.
class Tally {
public:
    explicit Tally(int groups) : weights_(groups), groups_(groups + 1) {}

    /// `groupOf` gives the group at the far end of an edge.
    template <typename GroupOf>
    void add(std::span<const Edge> edges, GroupOf groupOf) {
        float* weights = weights_.data();
        int* end = groups_.data() + count_;
        for (const Edge& edge : edges) {
            // Whether a group is new cannot be predicted, so this has no branch.
            const int group = groupOf(edge.to);
            *end = group;
            end += weights[group] == 0;
            weights[group] += edge.weight;
        }
        count_ = static_cast<int>(end - groups_.data());
    }

    std::span<const int> groups() const { return std::span(groups_).first(count_); }
    float weightOf(int group) const { return weights_[group]; }

    void clear() {
        for (const int group : groups()) weights_[group] = 0;
        count_ = 0;
    }

private:
    std::vector<float> weights_;
    std::vector<int> groups_;
    int count_ = 0;
};

/// First in, first out, with each node in it at most once. It starts with them all.
class NodeQueue {
public:
    explicit NodeQueue(std::vector<int> order)
        : ring_(std::move(order)), queued_(ring_.size(), 1), waiting_(ring_.size()), back_(ring_.size()) {
        ring_.push_back(0);  // A place that is always free, so that `addIf` can write without a branch.
    }

    bool empty() const { return waiting_ == 0; }

    int take() {
        const int node = ring_[front_];
        front_ = wrapped(front_ + 1);
        --waiting_;
        queued_[node] = 0;
        return node;
    }

    void addIf(bool wanted, int node) {
        const int added = static_cast<int>(wanted) & (queued_[node] ^ 1);
        ring_[back_] = node;
        back_ = wrapped(back_ + added);
        waiting_ += added;
        queued_[node] |= added;
    }

private:
    std::size_t wrapped(std::size_t place) const { return place == ring_.size() ? 0 : place; }

    std::vector<int> ring_;
    std::vector<std::uint8_t> queued_;
    std::size_t waiting_;
    std::size_t back_;
    std::size_t front_ = 0;
};

/// Random, but with short runs of nodes kept together, so that their edges come from memory in one stream.
std::vector<int> visitingOrder(int nodes, Random& random) {
    constexpr int fewestRuns = 4096;
    const int length = std::clamp(nodes / fewestRuns, 1, 32);
    std::vector<int> order;
    order.reserve(nodes + 1);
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

    Tally tally(nodes);
    int* const clusters = clusterOf.data();
    for (NodeQueue queue(visitingOrder(nodes, random)); !queue.empty();) {
        const int node = queue.take();
        const int from = clusters[node];
        const double strength = level.strengths[node];
        const std::span<const Edge> edges = level.graph.edgesOf(node);
        strengths[from] -= strength;
        if (--members[from] == 0) unused.push_back(from);

        tally.add(edges, [clusters](int other) { return clusters[other]; });
        const double cost = level.penalty * strength;
        const auto gainIn = [&](int cluster) { return tally.weightOf(cluster) - cost * strengths[cluster]; };
        CandidateMerge best{from, gainIn(from) + rounding * strength};
        if (best.gain < 0) best = {unused.back(), 0};
        for (const int cluster : tally.groups()) {
            if (const double gain = gainIn(cluster); gain > best.gain) best = {cluster, gain};
        }
        tally.clear();

        strengths[best.part] += strength;
        if (members[best.part]++ == 0) unused.pop_back();
        if (best.part == from) continue;
        clusters[node] = best.part;
        for (const Edge& edge : edges) queue.addIf(clusters[edge.to] != best.part, edge.to);
    }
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

    std::vector<int> partOf(nodes);
    std::iota(partOf.begin(), partOf.end(), 0);
    std::vector<std::uint8_t> joined(nodes);
    std::vector<CandidateMerge> merges;
    Tally tally(nodes);
    for (const int node : visitingOrder(nodes, random)) {
        const Part alone = parts[node];
        if (joined[node] || !wellConnected(alone)) continue;
        tally.add(level.graph.edgesOf(node), [of = partOf.data()](int other) { return of[other]; });
        merges.assign(1, {node, 0});
        for (const int number : tally.groups()) {
            const Part& part = parts[number];
            const double gain = tally.weightOf(number) - level.penalty * alone.strength * part.strength;
            if (part.cluster == alone.cluster && gain >= 0 && wellConnected(part)) merges.push_back({number, gain});
        }
        if (const int target = drawMerge(merges, randomness, random); target != node) {
            parts[target].strength += alone.strength;
            parts[target].outward += alone.outward - 2 * tally.weightOf(target);
            partOf[node] = target;
            joined[target] = 1;
        }
        tally.clear();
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

Graph mergeNodes(const Graph& graph, std::span<const int> partOf, int parts) {
    constexpr int none = -1;
    std::vector<int> firstMember(parts, none);
    std::vector<int> nextMember(graph.nodes());
    for (int node = graph.nodes() - 1; node >= 0; --node) {
        nextMember[node] = firstMember[partOf[node]];
        firstMember[partOf[node]] = node;
    }

    Graph merged;
    merged.starts.reserve(parts + 1);
    merged.edges.reserve(std::min<std::uint64_t>(graph.edges.size(), static_cast<std::uint64_t>(parts) * parts));
    Tally tally(parts);
    for (int part = 0; part < parts; ++part) {
        for (int node = firstMember[part]; node != none; node = nextMember[node]) {
            tally.add(graph.edgesOf(node), [partOf](int other) { return partOf[other]; });
        }
        for (const int other : tally.groups()) {
            if (other != part) merged.edges.push_back({other, tally.weightOf(other)});
        }
        tally.clear();
        merged.starts.push_back(static_cast<int>(merged.edges.size()));
    }
    return merged;
}

}  // namespace cellproof
