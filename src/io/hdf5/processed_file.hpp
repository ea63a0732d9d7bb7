#pragma once

#include "io/stored_file.hpp"

namespace cellproof::hdf5 {

/// Sets `survey.earlier` from the maps in obsm and the clusterings in obs. `survey` is that of this .h5ad alone.
void addEarlierWork(const StoredFile& file, Survey& survey, const Task& task);

}  // namespace cellproof::hdf5
