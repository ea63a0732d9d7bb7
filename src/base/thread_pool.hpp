#pragma once

#include <condition_variable>
#include <cstddef>
#include <functional>
#include <mutex>
#include <thread>
#include <vector>

namespace cellproof {

/// Threads that share out the items of one loop at a time. Algorithms reach it through Task.
class ThreadPool {
public:
    using Body = std::function<void(std::size_t item, int thread)>;

    /// The caller of `run` counts as one of the threads, so a pool of one starts none.
    explicit ThreadPool(int threads);
    ~ThreadPool();

    int size() const { return static_cast<int>(helpers_.size()) + 1; }

    /// Calls `body` for each item and waits. If several items throw, the lowest one's error is rethrown.
    /// A loop inside a loop runs on the thread that reached it.
    void run(std::size_t items, const Body& body);

private:
    struct Loop;
    void serve(int thread);

    std::mutex mutex_;
    std::condition_variable started_;
    std::condition_variable finished_;
    Loop* loop_ = nullptr;
    unsigned loopsStarted_ = 0;
    int busyHelpers_ = 0;
    bool closing_ = false;
    std::vector<std::thread> helpers_;
};

}  // namespace cellproof
