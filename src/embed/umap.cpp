#include "embed/umap.hpp"

#include <wasm_simd128.h>

#include <algorithm>
#include <array>
#include <numeric>

#include "embed/rough_power.hpp"

namespace cellproof {
namespace {

constexpr int blockSize = 256;
constexpr int pushesForEachEdge = 5;

/// What all nodes see during one epoch.
struct Epoch {
    int number = 0;
    float learningRate = 1;
    float a = 1;
    float b = 1;
    std::vector<float> positions;
    // The same in random order, so that the nodes of a block are pushed independently. The first nodes
    // repeat at the end, so that a block's worth can be read from any node on.
    std::vector<float> shuffledX;
    std::vector<float> shuffledY;

    /// An edge of weight w is due in a share w of the epochs, evenly spaced.
    bool due(float weight) const {
        constexpr unsigned whole = 1 << 16;
        const unsigned stride = static_cast<int>(weight * whole);
        return number * stride % whole + stride >= whole;
    }
};

Float4 clipped(Float4 gradient) {
    const v128_t above = wasm_f32x4_pmax(std::bit_cast<v128_t>(gradient), wasm_f32x4_splat(-4));
    return std::bit_cast<Float4>(wasm_f32x4_pmin(above, wasm_f32x4_splat(4)));
}

/// Moves a block of nodes through one epoch. Each node's steps follow one another, as gradient descent needs, while
/// different nodes fill the SIMD lanes. With the busiest nodes first, those that still have an edge due are a prefix.
class alignas(64) BlockMover {
public:
    void move(const Graph& graph, int begin, int end, const Epoch& epoch, Random random, std::vector<float>& to) {
        const int count = end - begin;
        listDueEdges(graph, begin, count, epoch);
        for (int slot = 0; slot < count; ++slot) {
            x_[slot] = epoch.positions[2 * (begin + order_[slot])];
            y_[slot] = epoch.positions[2 * (begin + order_[slot]) + 1];
        }
        int active = count;
        for (int turn = 0; turn < dueCount(order_[0]); ++turn) {
            while (dueCount(order_[active - 1]) <= turn) --active;
            for (int slot = 0; slot < active; ++slot) {
                const int neighbour = due_[dueStarts_[order_[slot]] + turn];
                neighbourX_[slot] = epoch.positions[2 * neighbour];
                neighbourY_[slot] = epoch.positions[2 * neighbour + 1];
                rates_[slot] = epoch.learningRate;
            }
            std::fill(rates_.begin() + active, rates_.begin() + paddedToSimd(active), 0);

            step<Force::Pull>(active, neighbourX_.data(), neighbourY_.data(), epoch);
            for (int push = 0; push < pushesForEachEdge; ++push) {
                // A run from a random start gives each node a uniformly random other, without scattered reads.
                const int first = random.below(graph.nodes());
                step<Force::Push>(active, &epoch.shuffledX[first], &epoch.shuffledY[first], epoch);
            }
            // An edge pulls both of its ends, and is due at both.
            step<Force::Pull>(active, neighbourX_.data(), neighbourY_.data(), epoch);
        }
        for (int slot = 0; slot < count; ++slot) {
            to[2 * (begin + order_[slot])] = x_[slot];
            to[2 * (begin + order_[slot]) + 1] = y_[slot];
        }
    }

private:
    enum class Force { Pull, Push };

    int dueCount(int member) const { return dueStarts_[member + 1] - dueStarts_[member]; }

    void listDueEdges(const Graph& graph, int begin, int count, const Epoch& epoch) {
        due_.resize(std::max<std::size_t>(due_.size(), graph.starts[begin + count] - graph.starts[begin]));
        int listed = 0;
        int most = 0;
        for (int member = 0; member < count; ++member) {
            for (const auto [to, weight] : graph.edgesOf(begin + member)) {
                due_[listed] = to;
                listed += epoch.due(weight);
            }
            dueStarts_[member + 1] = listed;
            most = std::max(most, dueCount(member));
        }
        // A counting sort, by descending count.
        slots_.assign(most + 2, 0);
        for (int member = 0; member < count; ++member) ++slots_[most - dueCount(member) + 1];
        std::partial_sum(slots_.begin(), slots_.end(), slots_.begin());
        for (int member = 0; member < count; ++member) order_[slots_[most - dueCount(member)]++] = member;
    }

    template <Force force>
    void step(int active, const float* otherX, const float* otherY, const Epoch& epoch) {
        const Float4 a = splat4(epoch.a);
        const Float4 b = splat4(epoch.b);
        for (int slot = 0; slot < active; slot += simdWidth) {
            const Float4 x = load4(&x_[slot]);
            const Float4 y = load4(&y_[slot]);
            const Float4 dx = x - load4(otherX + slot);
            const Float4 dy = y - load4(otherY + slot);
            const Float4 squared = dx * dx + dy * dy + 1e-8f;
            const Float4 unlike = a * roughPower(squared, b);
            const Float4 strength = force == Force::Pull ? -2 * b * unlike / (squared * (1 + unlike))
                                                         : 2 * b / ((squared + 0.001f) * (1 + unlike));
            const Float4 rate = load4(&rates_[slot]);
            store4(&x_[slot], x + rate * clipped(strength * dx));
            store4(&y_[slot], y + rate * clipped(strength * dy));
        }
    }

    std::vector<int> due_;
    std::vector<int> slots_;
    std::array<int, blockSize + 1> dueStarts_{};
    std::array<int, blockSize> order_{};
    std::array<float, blockSize> x_{}, y_{}, neighbourX_{}, neighbourY_{}, rates_{};
};

}  // namespace

Umap continueUmap(const Graph& graph, Umap umap, int epochs, const UmapOptions& options, const Task& task) {
    const int nodes = graph.nodes();
    const int first = umap.epochsDone;
    const int last = std::min(first + epochs, options.epochs);
    const UmapCurve curve = umapCurve(options.minDistance, options.spread);
    Epoch epoch{.a = static_cast<float>(curve.a), .b = static_cast<float>(curve.b)};
    std::vector<int> shuffled = Random(options.seed.stream("shuffle")).permutation(nodes);
    for (int i = 0; nodes > 0 && i < blockSize; ++i) shuffled.push_back(shuffled[i]);
    epoch.shuffledX.resize(shuffled.size());
    epoch.shuffledY.resize(shuffled.size());
    std::vector<BlockMover> movers(task.threads());
    for (epoch.number = first; epoch.number < last; ++epoch.number) {
        epoch.learningRate = 1 - static_cast<float>(epoch.number) / static_cast<float>(options.epochs);
        epoch.positions = umap.positions;
        task.quiet().forEachBlock(static_cast<int>(shuffled.size()), 1 << 15, [&](int begin, int end, int) {
            for (int i = begin; i < end; ++i) {
                epoch.shuffledX[i] = epoch.positions[2 * shuffled[i]];
                epoch.shuffledY[i] = epoch.positions[2 * shuffled[i] + 1];
            }
        });
        const Seed seed = options.seed.stream(epoch.number);
        const double done = epoch.number - first;
        const Task part = task.part(done / (last - first), (done + 1) / (last - first));
        part.forEachBlock(nodes, blockSize, [&](int begin, int end, int thread) {
            movers[thread].move(graph, begin, end, epoch, Random(seed.stream(begin)), umap.positions);
        });
    }
    umap.epochsDone = last;
    return umap;
}

}  // namespace cellproof
