#pragma once

#include "io/zarr/layout.hpp"

namespace cellproof::zarr {

/// The array whose chunks lie below `path`.
std::unique_ptr<const store::ArrayBackend> arrayOf(std::shared_ptr<const StoreFiles> files, const std::string& path,
                                                   Layout layout);

}  // namespace cellproof::zarr
