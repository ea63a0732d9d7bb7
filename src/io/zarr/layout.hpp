#pragma once

#include "io/zarr/files.hpp"

namespace cellproof::zarr {

/// How an array of zarr 2 or 3 is stored.
struct Layout {
    std::vector<std::int64_t> shape;
    std::vector<std::int64_t> chunk;

    char type = 0;          // As NumPy's b, i, u, f, S and U, with O for texts of any length. 0 for any other.
    std::size_t width = 1;  // In bytes.
    bool bigEndian = false;
    bool byColumn = false;
    double fill = 0;  // The value of a chunk that has no file.
    Texts codecs;     // In the order of packing.

    std::string keyStart;  // Before the numbers in the name of a chunk's file.
    std::string separator = ".";

    /// The shape of what one file holds, if that is several chunks and their index.
    std::vector<std::int64_t> shard;
    bool indexIsFirst = false;
    bool indexHasChecksum = false;
};

/// From a .zarray or a zarr.json. Throws Fault, about `path`.
Layout layoutOf(const Json& metadata, const std::string& path);

}  // namespace cellproof::zarr
