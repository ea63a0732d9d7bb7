#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace cellproof {

/// SHA-256 (FIPS 180-4). Browsers offer it only asynchronously, and only on secure origins.
class Sha256 {
public:
    Sha256& addBytes(std::span<const std::uint8_t> bytes);

    /// These two add the length first, so that ("ab", "c") and ("a", "bc") differ.
    Sha256& addText(std::string_view text) { return addValues(std::span(text)); }

    template <typename T>
    Sha256& addValues(std::span<const T> values) {
        const std::uint64_t length = values.size();
        addBytes({reinterpret_cast<const std::uint8_t*>(&length), sizeof length});
        return addBytes({reinterpret_cast<const std::uint8_t*>(values.data()), values.size_bytes()});
    }

    /// Appends the next piece of a message to `bytes`, or returns false if there is none.
    using Pieces = std::function<bool(int message, std::vector<std::uint8_t>& bytes)>;

    /// The digests of four messages, in about half the time that they take one by one.
    static std::array<std::string, 4> hexOfFour(const Pieces& appendPiece);

    /// The digest of everything added so far.
    std::string hex() const;

private:
    void compressBlock();

    std::array<std::uint32_t, 8> state_{0x6a09e667, 0xbb67ae85, 0x3c6ef372, 0xa54ff53a,
                                        0x510e527f, 0x9b05688c, 0x1f83d9ab, 0x5be0cd19};
    std::array<std::uint8_t, 64> block_{};
    std::uint64_t length_ = 0;
};

/// The digest that `sha256sum` gives for a file with this text.
std::string sha256(std::string_view text);

}  // namespace cellproof
