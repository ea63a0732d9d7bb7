#pragma once

#include <span>

#include "io/stored_file.hpp"

namespace cellproof {

/// Whether this is a workbook of the old kind or with a password, and not just text with such a name.
bool isUnreadableWorkbook(const StoredFile& file);

/// For files among which there is no matrix. Throws InputError, which says what they are and how to get a matrix.
[[noreturn]] void failWithoutMatrix(std::span<const StoredFile> files);

}  // namespace cellproof
