#pragma once

#include <cstddef>
#include <functional>
#include <memory>

namespace cellproof {

/// What a long computation gets from its caller: threads, a progress report and a way to be stopped.
/// Copies share all three.
///
/// Results must not depend on the number of threads. So cut work into items of a fixed size, give each
/// item its own random stream, and add up floating-point results in item order.
class Task {
public:
    /// Receives the finished share, from 0 to 1. Any thread may call it, but only one at a time.
    using Listener = std::function<void(double)>;

    explicit Task(int threads = 1, Listener listener = {});

    int threads() const;

    /// Calls `body(item, thread)` for each item in parallel; `thread` is below `threads()` and indexes
    /// scratch space. Reports progress and checks for cancellation between items.
    void forEach(std::size_t items, const std::function<void(std::size_t item, int thread)>& body) const;

    /// The same over the ranges [0, size), [size, 2 size), … of `count` elements.
    void forEachBlock(int count, int size, const std::function<void(int begin, int end, int thread)>& body) const;

    /// Reports the finished share of this task. Throws Cancelled if it was stopped.
    void report(double share) const;

    /// The same task, with its progress counting as the stretch from `from` to `to` of this one.
    Task part(double from, double to) const;

    /// The same task without progress, for loops that run many times or inside another loop.
    Task quiet() const { return part(0, 0); }

    void cancel();

    /// Makes the task ready for another job: no progress, not cancelled.
    void reset();

private:
    struct Shared;
    std::shared_ptr<Shared> shared_;
    double from_ = 0;
    double span_ = 1;
};

}  // namespace cellproof
