#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "io/decoder.hpp"

namespace cellproof {

/// Inflates gzip with zlib, which checks the CRC and can resume in mid-stream. libarchive does neither.
class Gunzip final : public Decoder {
    struct State;

public:
    static constexpr std::string_view magic = "\x1F\x8B\x08";

    /// A place from which inflating can go on. It holds about 40 KB.
    struct Bookmark {
        std::shared_ptr<const State> state;  // Null for the start.
        std::int64_t packedOffset = 0;       // Where the source must resume.
        std::int64_t unpackedOffset = 0;
    };

    Gunzip(ByteSource source, std::string name, const Bookmark& start);
    ~Gunzip() override;

    std::string_view next() override;
    std::int64_t packedOffset() const override;

    /// Makes `bookmarkAt` work for the bytes that follow.
    void keepBookmarks() { keepsBookmarks_ = true; }

    /// For an offset in the last two blocks. Its state is null for any other.
    Bookmark bookmarkAt(std::int64_t unpackedOffset) const;

private:
    std::size_t inflateBlock();

    ByteSource source_;
    std::string name_;
    std::unique_ptr<State> state_;
    std::string_view input_;
    std::vector<char> block_;
    std::int64_t firstWanted_;
    bool ended_ = false;
    bool keepsBookmarks_ = false;
    std::shared_ptr<const State> beforeLastBlock_;
    std::shared_ptr<const State> beforeThat_;
};

}  // namespace cellproof
