#pragma once

#include "io/format.hpp"
#include "io/store/node.hpp"

namespace cellproof::hdf5 {

/// Opens a Seurat object as SeuratDisk and its successors write it.
SampleContents openH5Seurat(const store::Store& file, const Choices& choices, const Task& task);

}  // namespace cellproof::hdf5
