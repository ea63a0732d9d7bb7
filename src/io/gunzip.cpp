#include "io/gunzip.hpp"

#define ZLIB_CONST
#include <zlib.h>

#include <algorithm>
#include <new>
#include <utility>

namespace cellproof {
namespace {

constexpr std::size_t blockSize = 256 << 10;
constexpr int gzipWindow = 16 + MAX_WBITS;

}  // namespace

struct Gunzip::State {
    State() {
        if (inflateInit2(&stream, gzipWindow) != Z_OK) throw std::bad_alloc();
    }
    State(const State& other) : packed(other.packed), unpacked(other.unpacked), betweenParts(other.betweenParts) {
        if (inflateCopy(&stream, &other.stream) != Z_OK) throw std::bad_alloc();
    }
    ~State() { inflateEnd(&stream); }

    mutable z_stream stream{};  // zlib copies from a pointer that is not const.
    std::int64_t packed = 0;    // zlib's own totals have 32 bits here.
    std::int64_t unpacked = 0;
    bool betweenParts = false;  // bgzip and `cat` join several gzip streams.
};

Gunzip::Gunzip(ByteSource source, std::string name, const Bookmark& start)
    : source_(std::move(source)),
      name_(std::move(name)),
      state_(start.state ? std::make_unique<State>(*start.state) : std::make_unique<State>()),
      block_(blockSize),
      firstWanted_(start.unpackedOffset) {}

Gunzip::~Gunzip() = default;

std::string_view Gunzip::next() {
    while (!ended_) {
        if (keepsBookmarks_) beforeThat_ = std::exchange(beforeLastBlock_, std::make_shared<const State>(*state_));
        const std::int64_t unwanted = std::max<std::int64_t>(0, firstWanted_ - state_->unpacked);
        const std::string_view block(block_.data(), inflateBlock());
        if (std::ssize(block) > unwanted) return block.substr(unwanted);
    }
    return {};
}

std::size_t Gunzip::inflateBlock() {
    z_stream& stream = state_->stream;
    stream.next_out = reinterpret_cast<Bytef*>(block_.data());
    stream.avail_out = blockSize;
    while (stream.avail_out > 0) {
        if (input_.empty()) input_ = source_();
        if (state_->betweenParts) {
            // Like gzip itself, this ignores padding after the last part.
            ended_ = !input_.starts_with(magic[0]);
            if (ended_) break;
            inflateReset(&stream);
        }
        stream.next_in = reinterpret_cast<const Bytef*>(input_.data());
        stream.avail_in = input_.size();
        const int status = inflate(&stream, Z_NO_FLUSH);
        state_->packed += std::ssize(input_) - stream.avail_in;
        input_.remove_prefix(input_.size() - stream.avail_in);
        state_->betweenParts = status == Z_STREAM_END;
        if (status == Z_OK || status == Z_STREAM_END) continue;
        if (status == Z_MEM_ERROR) throw std::bad_alloc();
        if (status != Z_BUF_ERROR) throw DamagedFile(name_, stream.msg != nullptr ? stream.msg : "");
        // What precedes a cut is given first, so that a reader can say how far the file goes.
        if (stream.avail_out == blockSize) throw DamagedFile(name_, "the gzip stream ends early");
        break;
    }
    const std::size_t length = blockSize - stream.avail_out;
    state_->unpacked += static_cast<std::int64_t>(length);
    return length;
}

std::int64_t Gunzip::packedOffset() const {
    return state_->packed;
}

Gunzip::Bookmark Gunzip::bookmarkAt(std::int64_t unpackedOffset) const {
    for (const auto& state : {beforeLastBlock_, beforeThat_}) {
        if (state && state->unpacked <= unpackedOffset) return {state, state->packed, unpackedOffset};
    }
    return {};
}

}  // namespace cellproof
