#pragma once

#include <string>

namespace cellproof::zarr {

/// The name under which `decoded` knows the compression of a zip's members.
inline const std::string zipCodec = "deflate of a zip";

bool isKnownCodec(const std::string& codec);

/// Undoes a compression or a checksum. Throws Fault, about `subject`, for damage or more than `most` bytes.
std::string decoded(const std::string& codec, std::string&& packed, std::size_t most, const std::string& subject);

}  // namespace cellproof::zarr
