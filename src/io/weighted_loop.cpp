#include "io/weighted_loop.hpp"

#include <algorithm>
#include <atomic>
#include <numeric>
#include <utility>
#include <vector>

namespace cellproof {

void forEachWeighted(std::span<const double> weights, const Task& task,
                     const std::function<void(std::size_t, const Task&)>& body) {
    if (weights.size() == 1) {
        body(0, task);  // A lone item may use all threads.
        task.report(1);
        return;
    }
    std::vector<std::size_t> order(weights.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, std::greater(), [&](std::size_t item) { return weights[item]; });
    const double total = std::max(1.0, std::accumulate(weights.begin(), weights.end(), 0.0));

    std::atomic<double> finished = 0;
    task.quiet().forEach(order.size(), [&](std::size_t rank, int) {
        const std::size_t item = order[rank];
        double reported = 0;
        const Task own(1, [&](double share) {
            const double gained = (share - std::exchange(reported, share)) * weights[item] / total;
            task.report(std::min(1.0, finished += gained));
        });
        body(item, own);
        own.report(1);
    });
}

}  // namespace cellproof
