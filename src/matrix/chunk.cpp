#include "matrix/chunk.hpp"

#include <array>
#include <atomic>
#include <bit>
#include <map>
#include <mutex>

#include "base/error.hpp"

namespace cellproof {
namespace {

/// Hands out stretches of the scratch file. Their lengths are powers of two, so that a freed one fits again.
class ScratchSpace {
public:
    std::int64_t take(std::uint32_t size) {
        const std::scoped_lock lock(mutex_);
        ++taken_;
        std::vector<std::int64_t>& freed = freed_[std::bit_ceil(size)];
        if (freed.empty()) return (end_ += std::bit_ceil(size)) - std::bit_ceil(size);
        const std::int64_t place = freed.back();
        freed.pop_back();
        return place;
    }

    void giveBack(std::int64_t place, std::uint32_t size) {
        const std::scoped_lock lock(mutex_);
        freed_[std::bit_ceil(size)].push_back(place);
        if (--taken_ > 0) return;
        freed_.clear();
        end_ = 0;
        scratchFile().clear();
    }

private:
    std::mutex mutex_;
    std::map<std::uint32_t, std::vector<std::int64_t>> freed_;
    std::int64_t end_ = 0;
    int taken_ = 0;
};

ScratchSpace& scratchSpace() {
    static ScratchSpace space;
    return space;
}

/// What a thread last read from the disk.
struct ReadWindows {
    struct Window {
        std::uint32_t chunk = 0, offset = 0;
        std::vector<std::uint8_t> bytes;
    };
    std::array<Window, 2> windows;  // The latest first.
    int rowsInARow = 0;             // That were read one by one from the latest window's chunk.
};

std::uint32_t nextChunkSerial() {
    static std::atomic<std::uint32_t> serial = 0;
    return ++serial;
}

}  // namespace

ScratchFile& scratchFile() {
    static ScratchFile file;
    return file;
}

Chunk::Chunk(std::size_t capacity) : serial_(nextChunkSerial()) {
    bytes_.reserve(capacity);
}

Chunk::~Chunk() {
    if (onDisk()) scratchSpace().giveBack(place_, sizeOnDisk_);
}

std::uint32_t Chunk::grow(std::size_t length) {
    bytes_.resize(bytes_.size() + length);
    return static_cast<std::uint32_t>(bytes_.size() - length);
}

void Chunk::moveToDisk() {
    sizeOnDisk_ = static_cast<std::uint32_t>(bytes_.size());
    place_ = scratchSpace().take(sizeOnDisk_);
    if (!scratchFile().write(place_, bytes_)) {
        throw InputError(
            "The disk is too full for the counts, which are too many for the memory, or it takes no temporary files. "
            "They need about 5 bytes for each non-zero value. Make room and run again, or take a sample of the cells.");
    }
    bytes_ = std::vector<std::uint8_t>();
}

const std::uint8_t* Chunk::fetch(std::uint32_t offset, std::uint32_t length) const {
    // A whole chunk takes about as long as this many single rows, so neither a scan nor a scattered read loses much.
    constexpr int rowsBeforeWhole = 4;
    thread_local ReadWindows held;
    auto& [latest, earlier] = held.windows;
    const auto has = [&](const ReadWindows::Window& window) {
        return window.chunk == serial_ && window.offset <= offset &&
               offset + length <= window.offset + window.bytes.size();
    };
    if (!has(latest)) std::swap(latest, earlier);
    if (!has(latest)) {
        held.rowsInARow = earlier.chunk == serial_ ? held.rowsInARow + 1 : 0;
        const bool whole = held.rowsInARow >= rowsBeforeWhole;
        latest.chunk = 0;
        latest.offset = whole ? 0 : offset;
        latest.bytes.resize(whole ? sizeOnDisk_ : length);
        if (!scratchFile().read(place_ + latest.offset, latest.bytes))
            throw InputError("The temporary copy of the counts can no longer be read. Open the files again.");
        latest.chunk = serial_;
    }
    return latest.bytes.data() + (offset - latest.offset);
}

}  // namespace cellproof
