#pragma once

#include "io/format.hpp"
#include "io/store/node.hpp"

namespace cellproof::store {

/// Whether the group is an AnnData or a MuData.
bool isAnnData(const Node& group);

/// Opens the one at `path`, which is empty for the root.
SampleContents openAnnData(const Store& file, const std::string& path, const Choices& choices, const Task& task);

}  // namespace cellproof::store
