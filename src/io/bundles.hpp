#pragma once

#include "io/stored_file.hpp"

// A zarr store and a workbook are each many files, which their owners think of as one.

namespace cellproof {

/// Whether the name is that of a zarr chunk or of zarr's metadata. A chunk may start as a compressed file does, but has
/// its own codecs after that.
bool mayBeZarrPart(std::string_view path);

/// Replaces the files of each bundle by one that has them as its parts. `files` are sorted by name.
std::vector<StoredFile> withBundles(std::vector<StoredFile> files);

bool isZarrStore(const StoredFile& file);
bool isWorkbook(const StoredFile& file);

inline const std::string workbookIndex = "xl/workbook.xml";

}  // namespace cellproof
