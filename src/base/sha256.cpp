#include "base/sha256.hpp"

#include <algorithm>

namespace cellproof {
namespace {

constexpr std::array<std::uint32_t, 64> roundConstants{
    0x428a2f98, 0x71374491, 0xb5c0fbcf, 0xe9b5dba5, 0x3956c25b, 0x59f111f1, 0x923f82a4, 0xab1c5ed5,
    0xd807aa98, 0x12835b01, 0x243185be, 0x550c7dc3, 0x72be5d74, 0x80deb1fe, 0x9bdc06a7, 0xc19bf174,
    0xe49b69c1, 0xefbe4786, 0x0fc19dc6, 0x240ca1cc, 0x2de92c6f, 0x4a7484aa, 0x5cb0a9dc, 0x76f988da,
    0x983e5152, 0xa831c66d, 0xb00327c8, 0xbf597fc7, 0xc6e00bf3, 0xd5a79147, 0x06ca6351, 0x14292967,
    0x27b70a85, 0x2e1b2138, 0x4d2c6dfc, 0x53380d13, 0x650a7354, 0x766a0abb, 0x81c2c92e, 0x92722c85,
    0xa2bfe8a1, 0xa81a664b, 0xc24b8b70, 0xc76c51a3, 0xd192e819, 0xd6990624, 0xf40e3585, 0x106aa070,
    0x19a4c116, 0x1e376c08, 0x2748774c, 0x34b0bcb5, 0x391c0cb3, 0x4ed8aa4a, 0x5b9cca4f, 0x682e6ff3,
    0x748f82ee, 0x78a5636f, 0x84c87814, 0x8cc70208, 0x90befffa, 0xa4506ceb, 0xbef9a3f7, 0xc67178f2};

std::uint32_t bigEndianWord(const std::uint8_t* bytes) {
    return std::uint32_t{bytes[0]} << 24 | bytes[1] << 16 | bytes[2] << 8 | bytes[3];
}

/// `Word` is one word, or one of each of several messages.
template <typename Word>
[[gnu::noinline]] void compress(std::array<Word, 8>& state, const auto& wordOfBlock) {
    const auto rotr = [](Word word, int bits) { return word >> bits | word << (32 - bits); };
    std::array<Word, 64> words;
    for (int i = 0; i < 16; ++i) words[i] = wordOfBlock(i);
    for (int i = 16; i < 64; ++i) {
        const Word early = words[i - 15];
        const Word late = words[i - 2];
        words[i] = words[i - 16] + (rotr(early, 7) ^ rotr(early, 18) ^ (early >> 3)) + words[i - 7] +
                   (rotr(late, 17) ^ rotr(late, 19) ^ (late >> 10));
    }
    std::array<Word, 8> mixed = state;
#pragma clang loop unroll_count(8)
    for (int i = 0; i < 64; ++i) {
        const auto [a, b, c, d, e, f, g, h] = mixed;
        const Word first =
            h + (rotr(e, 6) ^ rotr(e, 11) ^ rotr(e, 25)) + ((e & f) ^ (~e & g)) + roundConstants[i] + words[i];
        const Word second = (rotr(a, 2) ^ rotr(a, 13) ^ rotr(a, 22)) + ((a & b) ^ (a & c) ^ (b & c));
        mixed = {first + second, a, b, c, d + first, e, f, g};
    }
    for (int i = 0; i < 8; ++i) state[i] += mixed[i];
}

}  // namespace

Sha256& Sha256::addBytes(std::span<const std::uint8_t> bytes) {
    while (!bytes.empty()) {
        const std::size_t filled = length_ % block_.size();
        const std::size_t taken = std::min(bytes.size(), block_.size() - filled);
        std::copy_n(bytes.begin(), taken, block_.begin() + filled);
        bytes = bytes.subspan(taken);
        length_ += taken;
        if (filled + taken == block_.size()) compressBlock();
    }
    return *this;
}

void Sha256::compressBlock() {
    compress(state_, [&](int word) { return bigEndianWord(&block_[4 * word]); });
}

std::array<std::string, 4> Sha256::hexOfFour(const Pieces& appendPiece) {
    using FourWords = std::uint32_t __attribute__((vector_size(16)));
    constexpr std::size_t bytesAtATime = 512 << 10;
    Sha256 one;
    std::array<FourWords, 8> state{};
    for (int i = 0; i < 8; ++i) state[i] += one.state_[i];
    std::array<std::vector<std::uint8_t>, 4> waiting;
    std::uint64_t length = 0;
    for (std::size_t together = 1; together > 0; length += together) {
        for (int lane = 0; lane < 4; ++lane) {
            while (waiting[lane].size() < bytesAtATime && appendPiece(lane, waiting[lane])) continue;
        }
        together =
            std::ranges::min({waiting[0].size(), waiting[1].size(), waiting[2].size(), waiting[3].size()}) / 64 * 64;
        const std::array starts{waiting[0].data(), waiting[1].data(), waiting[2].data(), waiting[3].data()};
        for (std::size_t block = 0; block < together; block += 64) {
            compress(state, [&](int word) {
                const auto of = [&](int lane) { return bigEndianWord(starts[lane] + block + 4 * word); };
                return FourWords{of(0), of(1), of(2), of(3)};
            });
        }
        for (auto& bytes : waiting) bytes.erase(bytes.begin(), bytes.begin() + static_cast<int>(together));
    }
    std::array<std::string, 4> digests;
    for (int lane = 0; lane < 4; ++lane) {
        for (int i = 0; i < 8; ++i) one.state_[i] = state[i][lane];
        one.length_ = length;
        do {
            one.addBytes(waiting[lane]);
            waiting[lane].clear();
        } while (appendPiece(lane, waiting[lane]));
        digests[lane] = one.hex();
    }
    return digests;
}

std::string Sha256::hex() const {
    Sha256 padded = *this;
    const auto addByte = [&](std::uint8_t byte) { padded.addBytes({&byte, 1}); };
    addByte(0x80);
    while (padded.length_ % 64 != 56) addByte(0);
    for (int shift = 56; shift >= 0; shift -= 8) addByte(8 * length_ >> shift);

    std::string digits;
    for (const std::uint32_t word : padded.state_) {
        for (int shift = 28; shift >= 0; shift -= 4) digits += "0123456789abcdef"[word >> shift & 15];
    }
    return digits;
}

std::string sha256(std::string_view text) {
    return Sha256().addBytes({reinterpret_cast<const std::uint8_t*>(text.data()), text.size()}).hex();
}

}  // namespace cellproof
