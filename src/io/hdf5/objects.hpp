#pragma once

#include "io/hdf5/library.hpp"
#include "io/store/backend.hpp"

namespace cellproof::hdf5 {

/// A group or a data set, as a part of a store. `path` is for messages.
std::shared_ptr<const store::NodeBackend> nodeOf(Handle object, std::string path);

}  // namespace cellproof::hdf5
