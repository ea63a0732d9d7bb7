#pragma once

#include <cstring>

#include "io/decoder.hpp"
#include "io/fault.hpp"

namespace cellproof::rdata {

/// R's types, by their numbers in a file. See "R Internals", section 1.8.
enum class Type : std::uint8_t {
    null = 0,
    symbol = 1,
    pairs = 2,
    closure = 3,
    environment = 4,
    promise = 5,
    call = 6,
    special = 7,
    builtIn = 8,
    letters = 9,
    logical = 10,
    integer = 13,
    real = 14,
    complex = 15,
    texts = 16,
    dots = 17,
    list = 19,
    expressions = 20,
    bytecode = 21,
    pointer = 22,
    weakReference = 23,
    raw = 24,
    s4 = 25,
    alternative = 238,
    pairsWithAttributes = 239,
    callWithAttributes = 240,
    baseEnvironment = 241,
    emptyEnvironment = 242,
    repeatedCall = 243,
    repeatableCall = 244,
    persistent = 247,
    package = 248,
    nameSpace = 249,
    baseNameSpace = 250,
    missingArgument = 251,
    unbound = 252,
    globalEnvironment = 253,
    nothing = 254,
    reference = 255,
};

// The bits above an item's type.
inline constexpr int objectBit = 1 << 8, attributesBit = 1 << 9, tagBit = 1 << 10;
inline constexpr int latin1Bit = 1 << 14, utf8Bit = 1 << 15, s4Bit = 1 << 16, asciiBit = 1 << 18;

inline constexpr std::int32_t missingInteger = INT32_MIN;

/// The unpacked bytes of an R file, forwards. Throws Fault at their end.
class Input {
public:
    explicit Input(ByteSource source) : source_(std::move(source)) {}

    std::int64_t offset() const { return offset_; }

    /// At least one byte and at most `most`, valid until the next call.
    std::string_view take(std::int64_t most) {
        if (unread_.empty()) unread_ = source_();
        if (unread_.empty()) throw Fault("it is cut short");
        const std::string_view bytes = unread_.substr(0, std::min<std::int64_t>(most, std::ssize(unread_)));
        unread_.remove_prefix(bytes.size());
        offset_ += std::ssize(bytes);
        return bytes;
    }

    void skip(std::int64_t length) {
        while (length > 0) length -= std::ssize(take(length));
    }

    void read(void* into, std::size_t length) {
        for (auto* at = static_cast<char*>(into); length > 0;) {
            const std::string_view bytes = take(length);
            std::memcpy(at, bytes.data(), bytes.size());
            at += bytes.size();
            length -= bytes.size();
        }
    }

    void appendTo(std::string& text, std::int64_t length) {
        for (const std::int64_t end = offset_ + length; offset_ < end;) text += take(end - offset_);
    }

    std::int32_t integer() {
        std::uint32_t bits = 0;
        read(&bits, sizeof bits);
        return static_cast<std::int32_t>(bigEndian ? __builtin_bswap32(bits) : bits);
    }

    /// A checksum comes after the last byte.
    void finish() {
        while (!source_().empty()) {
        }
    }

    bool bigEndian = true;

private:
    ByteSource source_;
    std::string_view unread_;
    std::int64_t offset_ = 0;
};

}  // namespace cellproof::rdata
