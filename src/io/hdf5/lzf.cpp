#include "io/hdf5/lzf.hpp"

#include <algorithm>

namespace cellproof {

// A control byte's top three bits are 0 before a run of literal bytes, and otherwise the length of a copy of earlier
// output. Its low five bits are the run's length, or the high bits of the copy's distance.
std::optional<std::size_t> unpackLzf(std::span<const std::uint8_t> packed, std::span<std::uint8_t> unpacked) {
    std::size_t in = 0;
    std::size_t out = 0;
    while (in < packed.size()) {
        const std::size_t low = packed[in] & 31;
        std::size_t length = packed[in++] >> 5;
        if (length == 0) {
            length = low + 1;
            if (length > packed.size() - in || length > unpacked.size() - out) return {};
            std::copy_n(&packed[in], length, &unpacked[out]);
            in += length;
            out += length;
            continue;
        }
        if (length == 7 && in < packed.size()) length += packed[in++];
        if (in == packed.size()) return {};
        length += 2;
        const std::size_t distance = (low << 8) + packed[in++] + 1;
        if (distance > out || length > unpacked.size() - out) return {};
        // Byte by byte, because a copy may overlap its own output.
        for (; length > 0; --length, ++out) unpacked[out] = unpacked[out - distance];
    }
    return out;
}

}  // namespace cellproof
