#include "io/hdf5/lzf.hpp"

#include <algorithm>
#include <vector>

#include "fuzz/targets.hpp"

namespace cellproof::fuzz {

bool lzf(std::string_view bytes) {
    const std::vector<std::uint8_t> packed(bytes.begin(), bytes.end());
    std::vector<std::uint8_t> roomy(1 << 14, 0xFF);
    const auto size = unpackLzf(packed, roomy);
    if (!size) return false;
    require(*size <= roomy.size(), "the result fits");
    std::vector<std::uint8_t> exact(*size);
    require(unpackLzf(packed, exact) == size && std::equal(exact.begin(), exact.end(), roomy.begin()),
            "the result does not depend on the buffer");
    if (*size > 0) {
        std::vector<std::uint8_t> tight(*size - 1);
        require(!unpackLzf(packed, tight), "too small a buffer is refused");
    }
    return true;
}

}  // namespace cellproof::fuzz
