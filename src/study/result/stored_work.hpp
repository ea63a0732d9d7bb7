#pragma once

#include "io/hdf5/node.hpp"
#include "io/hdf5/writer.hpp"
#include "study/json.hpp"

// Saved work as a group of an .h5ad: each long array is an array of its own, and `outline` is the rest as JSON, with
// `{"$array": NAME}` in their places. HDF5's groups could not keep the order of fields, on which digests depend.

namespace cellproof {

void writeWork(const hdf5::Writer& group, Json work);

/// Throws hdf5::Fault if it is damaged.
Json readWork(const hdf5::Node& group);

}  // namespace cellproof
