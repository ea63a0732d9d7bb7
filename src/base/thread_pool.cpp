#include "base/thread_pool.hpp"

#include <atomic>
#include <exception>

namespace cellproof {
namespace {

constexpr int outsideLoop = -1;
thread_local int currentThread = outsideLoop;

}  // namespace

struct ThreadPool::Loop {
    Loop(std::size_t items, const Body& body) : items(items), body(body), failedItem(items) {}

    void work(int thread) {
        currentThread = thread;
        for (std::size_t item = next++; item < items; item = next++) {
            try {
                body(item, thread);
            } catch (...) {
                next = items;
                const std::scoped_lock lock(failureMutex);
                if (item < failedItem) {
                    failedItem = item;
                    failure = std::current_exception();
                }
            }
        }
        currentThread = outsideLoop;
    }

    std::size_t items;
    const Body& body;
    std::atomic<std::size_t> next = 0;
    std::mutex failureMutex;
    std::size_t failedItem;
    std::exception_ptr failure;
};

ThreadPool::ThreadPool(int threads) {
    for (int thread = 1; thread < threads; ++thread) helpers_.emplace_back([this, thread] { serve(thread); });
}

ThreadPool::~ThreadPool() {
    {
        const std::scoped_lock lock(mutex_);
        closing_ = true;
    }
    started_.notify_all();
    for (auto& helper : helpers_) helper.join();
}

void ThreadPool::run(std::size_t items, const Body& body) {
    if (currentThread != outsideLoop || helpers_.empty() || items < 2) {
        const int thread = currentThread == outsideLoop || helpers_.empty() ? 0 : currentThread;
        for (std::size_t item = 0; item < items; ++item) body(item, thread);
        return;
    }
    Loop loop(items, body);
    std::unique_lock lock(mutex_);
    loop_ = &loop;
    ++loopsStarted_;
    lock.unlock();
    started_.notify_all();

    loop.work(0);

    // Only helpers that joined are awaited: in a browser the others may not have started yet.
    lock.lock();
    loop_ = nullptr;
    finished_.wait(lock, [this] { return busyHelpers_ == 0; });
    if (loop.failure) std::rethrow_exception(loop.failure);
}

void ThreadPool::serve(int thread) {
    unsigned loopsSeen = 0;
    std::unique_lock lock(mutex_);
    while (true) {
        started_.wait(lock, [&] { return closing_ || (loop_ != nullptr && loopsStarted_ != loopsSeen); });
        if (closing_) return;
        loopsSeen = loopsStarted_;
        Loop& loop = *loop_;
        ++busyHelpers_;
        lock.unlock();
        loop.work(thread);
        lock.lock();
        if (--busyHelpers_ == 0) finished_.notify_one();
    }
}

}  // namespace cellproof
