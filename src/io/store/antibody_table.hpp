#pragma once

#include "io/format.hpp"
#include "io/store/node.hpp"

namespace cellproof::store {

/// Adds the columns of AnnData's table of antibody counts in `obsm`, if it has one, to the sample's features.
void addAntibodyTable(const Node& root, const std::string& fileName, SampleContents& sample);

}  // namespace cellproof::store
