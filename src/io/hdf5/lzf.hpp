#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>

namespace cellproof {

/// Unpacks LZF, the compression that h5py adds to HDF5, and returns the number of bytes written.
/// Returns nothing if `packed` is damaged or `unpacked` is too small.
std::optional<std::size_t> unpackLzf(std::span<const std::uint8_t> packed, std::span<std::uint8_t> unpacked);

}  // namespace cellproof
