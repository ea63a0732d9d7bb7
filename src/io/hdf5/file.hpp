#pragma once

#include <functional>

#include "io/store/node.hpp"
#include "io/stored_file.hpp"

namespace cellproof::hdf5 {

bool isHdf5(const StoredFile& file);

enum class Length { checked, trusted };

/// Opens a file under the library's lock, and gives `use` its root. A Fault becomes an InputError that names the file.
/// Checking the length finds a truncated download early, but takes a pass through a packed file.
void readFile(const StoredFile& file, Length length, const Task& task,
              const std::function<void(const store::Node&)>& use);

/// Trusts the length.
store::Store storeOf(const StoredFile& file);

}  // namespace cellproof::hdf5
