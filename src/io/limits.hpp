#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "base/error.hpp"
#include "base/text.hpp"

/// The most that the readers accept, set above what users bring. docs/methods.md lists them.
namespace cellproof::limits {

struct Limit {
    std::int64_t most;
    std::string_view unit;
    std::string_view wayOut;
};

inline constexpr Limit lineBytes{64'000'000, "bytes in one line", "Check that this is a text file."};
/// Of one matrix. A raw 10x matrix lists about 7 million barcodes.
inline constexpr Limit cells{20'000'000, "cells", "Open the filtered matrix, or save a part of the cells."};
/// Features of any type: a multiome matrix has a few hundred thousand peaks.
inline constexpr Limit genes{2'000'000, "genes", "Save the gene expression features alone."};
inline constexpr Limit antibodies{2'000, "antibodies", "Save only those that you need."};
/// Of a label, barcode or gene table. Count tables are limited by `cells` and `genes`.
inline constexpr Limit columns{1'000, "columns", "Save only the columns that you need."};
inline constexpr Limit entries{100'000'000'000, "stored values", "Save a part of the cells as a sparse matrix."};
inline constexpr Limit objectBytes{1'000'000'000, "bytes of names and small objects",
                                   "Save the one object that you need, with saveRDS."};
inline constexpr Limit objects{1'000, "objects with expression", "Merge them, or save those that you need."};
inline constexpr Limit workbookBytes{300'000'000, "unpacked bytes", "Save the sheet as \"CSV UTF-8\"."};
inline constexpr Limit nesting{3, "layers of archives", "Unpack the outer ones first."};
inline constexpr Limit members{100'000, "files", "Unpack it, and open only the counts."};

/// Deflate reaches 1,030 on one repeated byte. A dense table that is mostly zeros reaches about 500.
inline constexpr Limit expansion{1'000, "unpacked bytes for each packed byte",
                                 "If you trust the file, unpack it yourself and open what is inside."};
/// A file may always unpack to this many bytes.
inline constexpr std::int64_t freeExpansion = 256'000'000;

/// "a.mtx has more than 2,000,000 genes, which is the limit. Save …"
[[noreturn]] inline void refuse(const Limit& limit, std::string_view file) {
    throw InputError(std::string(file) + " has more than " + withCommas(limit.most) + " " + std::string(limit.unit) +
                     ", which is the limit. " + std::string(limit.wayOut));
}

/// Call before allocating for a size that a file states. A negative `count` is one that overflowed.
inline void check(const Limit& limit, std::int64_t count, std::string_view file) {
    if (count > limit.most || count < 0) refuse(limit, file);
}

}  // namespace cellproof::limits
