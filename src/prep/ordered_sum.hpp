#pragma once

#include <algorithm>
#include <cstdint>
#include <utility>
#include <vector>

#include "base/task.hpp"

namespace cellproof {

/// Calls `add(item, T* sums)` for each item in parallel and returns the `length` sums. Items are dealt into runs of at
/// least `shortestRun` that are added up in order, so the result does not depend on the threads.
template <typename T, typename Add>
std::vector<T> orderedSum(int items, int shortestRun, int length, const Task& task, Add add) {
    constexpr int mostRuns = 24;
    const int runs = std::clamp(items / shortestRun, 1, mostRuns);
    std::vector<std::vector<T>> sums(runs);
    task.forEach(runs, [&](std::int64_t run, int) {
        sums[run].resize(length);
        const int end = static_cast<int>(items * (run + 1) / runs);
        for (int item = static_cast<int>(items * run / runs); item < end; ++item) add(item, sums[run].data());
    });
    for (int run = 1; run < runs; ++run) {
        for (int i = 0; i < length; ++i) sums[0][i] += sums[run][i];
    }
    return std::move(sums[0]);
}

}  // namespace cellproof
