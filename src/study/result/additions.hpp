#pragma once

#include <string>

#include "io/hdf5/node.hpp"
#include "study/study.hpp"

namespace cellproof {

/// For a study that has been reopened from this result: makes annotations of the columns that another program has
/// added to obs or changed there, and notes what else it has added.
void takeAdditions(const hdf5::Node& root, const std::string& fileName, Study& study);

}  // namespace cellproof
