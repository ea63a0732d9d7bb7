#include "base/task.hpp"

#include <algorithm>
#include <atomic>
#include <mutex>
#include <utility>

#include "base/error.hpp"
#include "base/thread_pool.hpp"

namespace cellproof {

struct Task::Shared {
    Shared(int threads, Listener listener) : pool(threads), listener(std::move(listener)) {}

    ThreadPool pool;
    Listener listener;
    std::atomic<bool> cancelled = false;
    std::mutex progressMutex;
    double progress = 0;
};

Task::Task(int threads, Listener listener) : shared_(std::make_shared<Shared>(threads, std::move(listener))) {}

int Task::threads() const {
    return shared_->pool.size();
}

void Task::forEach(std::size_t items, const std::function<void(std::size_t, int)>& body) const {
    std::atomic<std::size_t> finished = 0;
    report(0);
    shared_->pool.run(items, [&](std::size_t item, int thread) {
        body(item, thread);
        report(static_cast<double>(++finished) / static_cast<double>(items));
    });
}

void Task::forEachBlock(int count, int size, const std::function<void(int, int, int)>& body) const {
    forEach((count + size - 1) / size, [&](std::size_t block, int thread) {
        const int begin = static_cast<int>(block) * size;
        body(begin, std::min(count, begin + size), thread);
    });
}

void Task::report(double share) const {
    if (shared_->listener) {
        // A report that would have to wait is dropped: the next one says more.
        if (const std::unique_lock lock(shared_->progressMutex, std::try_to_lock); lock) {
            if (span_ > 0) shared_->progress = std::max(shared_->progress, from_ + span_ * share);
            shared_->listener(shared_->progress);
        }
    }
    if (shared_->cancelled) throw Cancelled();
}

Task Task::part(double from, double to) const {
    Task part = *this;
    part.from_ = from_ + span_ * from;
    part.span_ = span_ * (to - from);
    return part;
}

void Task::cancel() {
    shared_->cancelled = true;
}

void Task::reset() {
    shared_->cancelled = false;
    shared_->progress = 0;
}

}  // namespace cellproof
