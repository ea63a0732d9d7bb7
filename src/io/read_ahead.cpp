#include "io/read_ahead.hpp"

#include <condition_variable>
#include <deque>
#include <mutex>
#include <utility>
#include <vector>

namespace cellproof {
namespace {

/// The reader fetches its own blocks while nobody else does, so it never waits for a thread that is not there.
class BlockQueue {
public:
    explicit BlockQueue(const ByteSource& source) : source_(source) {}

    std::string_view next() {
        std::unique_lock lock(mutex_);
        while (ready_.empty()) {
            if (failure_) std::rethrow_exception(failure_);
            if (ended_) return {};
            if (fetching_ || served_) {
                changed_.wait(lock);
            } else {
                fetch(lock);
            }
        }
        spare_.push_back(std::exchange(current_, std::move(ready_.front())));
        ready_.pop_front();
        if (ready_.size() == mostBlocks / 2) changed_.notify_all();
        return current_;
    }

    void serve() {
        std::unique_lock lock(mutex_);
        served_ = true;
        while (!ended_) {
            if (fetching_ || ready_.size() >= mostBlocks) {
                changed_.wait(lock);
            } else {
                fetch(lock);
            }
        }
    }

    void close() {
        const std::scoped_lock lock(mutex_);
        ended_ = true;
        changed_.notify_all();
    }

private:
    static constexpr std::size_t mostBlocks = 16;

    void fetch(std::unique_lock<std::mutex>& lock) {
        std::string block;
        if (!spare_.empty()) {
            block = std::move(spare_.back());
            spare_.pop_back();
        }
        fetching_ = true;
        lock.unlock();
        std::exception_ptr failure;
        try {
            block = source_();
        } catch (...) {
            failure = std::current_exception();
        }
        lock.lock();
        fetching_ = false;
        failure_ = failure;
        ended_ |= failure || block.empty();
        if (!ended_) ready_.push_back(std::move(block));
        changed_.notify_all();
    }

    const ByteSource& source_;
    std::mutex mutex_;
    std::condition_variable changed_;
    std::deque<std::string> ready_;
    std::vector<std::string> spare_;
    std::string current_;
    std::exception_ptr failure_;
    bool fetching_ = false;
    bool served_ = false;
    bool ended_ = false;
};

}  // namespace

void readAhead(const ByteSource& source, const Task& task, const std::function<void(const ByteSource&)>& use) {
    if (task.threads() == 1) return use(source);
    BlockQueue queue(source);
    task.quiet().forEach(2, [&](std::size_t role, int) {
        if (role == 1) return queue.serve();
        const std::unique_ptr<BlockQueue, decltype([](BlockQueue* open) { open->close(); })> closer(&queue);
        use([&] { return queue.next(); });
    });
}

}  // namespace cellproof
