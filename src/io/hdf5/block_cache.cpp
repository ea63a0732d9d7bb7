#include "io/hdf5/block_cache.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <algorithm>
#include <utility>

#include "base/error.hpp"

namespace cellproof::hdf5 {
namespace {

constexpr std::size_t cachedBlockSize = 1 << 20;  // In the browser a read costs 0.6 ms whatever its size.
constexpr std::size_t mostPlainBlocks = 16;
constexpr std::size_t mostPackedBlocks = 64;
constexpr std::size_t longestUserBlock = 4096;
constexpr std::size_t mostCursors = 6;
constexpr std::uint64_t blocksKeptBehind = 8;  // The library often steps back a little.

}  // namespace

bool startsAsHdf5(std::string_view start) {
    for (std::size_t at = 0; at <= std::min(start.size(), longestUserBlock); at = std::max<std::size_t>(512, 2 * at)) {
        if (start.substr(at).starts_with(signature)) return true;
    }
    return false;
}

BlockCache::BlockCache(StoredFile file, const Task& task) : file_(std::move(file)), task_(task.quiet()) {
    if (!file_.members.empty()) return;
    descriptor_ = ::open(file_.path.c_str(), O_RDONLY);
    std::string start(longestUserBlock + signature.size(), 0);
    if (descriptor_ >= 0 && (::pread(descriptor_, start.data(), start.size(), 0) < 0 || !startsAsHdf5(start))) {
        ::close(std::exchange(descriptor_, -1));
    }
}

BlockCache::~BlockCache() {
    if (descriptor_ >= 0) ::close(descriptor_);
}

bool BlockCache::read(std::uint64_t offset, std::span<char> bytes) {
    while (!bytes.empty()) {
        const std::vector<char>& block = fetch(offset / cachedBlockSize).bytes;
        const std::size_t start = offset % cachedBlockSize;
        if (start >= block.size()) return false;
        const std::size_t length = std::min(bytes.size(), block.size() - start);
        std::copy_n(&block[start], length, bytes.data());
        bytes = bytes.subspan(length);
        offset += length;
    }
    return true;
}

const BlockCache::Block& BlockCache::fetch(std::uint64_t number) {
    if (const auto found = std::ranges::find(blocks_, number, &Block::number); found != blocks_.end()) {
        blocks_.splice(blocks_.begin(), blocks_, found);
    } else if (descriptor_ >= 0) {
        readPlain(number);
    } else {
        readPacked(number);
    }
    return blocks_.front();
}

std::vector<char>& BlockCache::addBlock(std::uint64_t number) {
    auto reused = std::ranges::find(blocks_, number, &Block::number);
    if (reused == blocks_.end()) {
        if (blocks_.size() < (descriptor_ >= 0 ? mostPlainBlocks : mostPackedBlocks)) blocks_.emplace_back();
        reused = std::prev(blocks_.end());
    }
    blocks_.splice(blocks_.begin(), blocks_, reused);
    reused->number = number;
    return reused->bytes;
}

void BlockCache::readPlain(std::uint64_t number) {
    task_.report(0);
    std::vector<char>& bytes = addBlock(number);
    bytes.resize(cachedBlockSize);
    const auto offset = static_cast<off_t>(number * cachedBlockSize);
    const bool exists = offset < ::lseek(descriptor_, 0, SEEK_END);
    const ssize_t length = exists ? ::pread(descriptor_, bytes.data(), cachedBlockSize, offset) : 0;
    if (length < 0) throw InputError(file_.name + " cannot be read. Check that the file is there, and open it again.");
    bytes.resize(length);
}

BlockCache::Cursor& BlockCache::cursorBefore(std::uint64_t number) {
    // A cursor that is ahead wraps round to a huge distance.
    const auto nearest = std::ranges::min_element(cursors_, {}, [&](const Cursor& c) { return number - c.nextBlock; });
    if (nearest != cursors_.end() && nearest->nextBlock <= number) {
        cursors_.splice(cursors_.begin(), cursors_, nearest);
        return cursors_.front();
    }
    if (cursors_.size() == mostCursors) cursors_.pop_back();
    return cursors_.emplace_front(file_, task_);
}

void BlockCache::readPacked(std::uint64_t number) {
    Cursor& cursor = cursorBefore(number);
    for (; cursor.nextBlock <= number; ++cursor.nextBlock) {
        task_.report(0);
        const bool isKept = number - cursor.nextBlock <= blocksKeptBehind || blocks_.size() < mostPackedBlocks;
        std::vector<char>* kept = isKept ? &addBlock(cursor.nextBlock) : nullptr;
        if (isKept) kept->clear();
        for (std::size_t missing = cachedBlockSize; missing > 0;) {
            if (cursor.unread.empty()) cursor.unread = cursor.stream.next();
            if (cursor.unread.empty()) {
                if (cursor.nextBlock < number) addBlock(number).clear();
                cursors_.pop_front();
                return;
            }
            const std::string_view part = cursor.unread.substr(0, missing);
            if (isKept) kept->insert(kept->end(), part.begin(), part.end());
            cursor.unread.remove_prefix(part.size());
            missing -= part.size();
        }
    }
}

}  // namespace cellproof::hdf5
