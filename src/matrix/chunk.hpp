#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <vector>

namespace cellproof {

/// One temporary file of the host's, for counts that would crowd the memory. Any thread may call it.
struct ScratchFile {
    std::function<bool(std::int64_t place, std::span<const std::uint8_t> bytes)> write;  // Null if there is no file.
    std::function<bool(std::int64_t place, std::span<std::uint8_t> bytes)> read;
    std::function<void()> clear;
    double takesCountsAbove = 400e6;  // In bytes.

    bool takes(double bytes) const { return write && bytes > takesCountsAbove; }
};

/// Set by the host.
ScratchFile& scratchFile();

enum class Storage : std::uint8_t { memory, disk };

/// The coded rows of some cells, in memory or in the scratch file.
class Chunk {
public:
    static constexpr std::size_t usualSize = 1 << 20;

    explicit Chunk(std::size_t capacity);
    Chunk(const Chunk&) = delete;
    Chunk& operator=(const Chunk&) = delete;
    ~Chunk();

    bool hasRoomFor(std::size_t length) const { return bytes_.size() + length <= bytes_.capacity(); }

    /// Returns the offset of the new bytes, which the caller fills in through `toFill`.
    std::uint32_t grow(std::size_t length);
    std::uint8_t* toFill(std::uint32_t offset) { return bytes_.data() + offset; }

    /// Throws InputError if the disk is full.
    void moveToDisk();
    bool onDisk() const { return place_ >= 0; }

    /// No other chunk has had it, and a later chunk has a higher one.
    std::uint32_t serial() const { return serial_; }

    /// From the disk, they last until the thread's next call but one.
    std::span<const std::uint8_t> bytes(std::uint32_t offset, std::uint32_t length) const {
        return {onDisk() ? fetch(offset, length) : bytes_.data() + offset, length};
    }

private:
    const std::uint8_t* fetch(std::uint32_t offset, std::uint32_t length) const;

    std::vector<std::uint8_t> bytes_;
    std::int64_t place_ = -1;
    std::uint32_t sizeOnDisk_ = 0;
    std::uint32_t serial_;
};

}  // namespace cellproof
