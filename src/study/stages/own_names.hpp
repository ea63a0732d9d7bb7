#pragma once

#include <string>
#include <vector>

#include "study/stage.hpp"

namespace cellproof {

/// A short digest, which ties own names to a partition.
std::string groupsDigest(const Partition& partition);

/// True of the recommended and the curated groups. Elsewhere a name holds only for the groups that it was given to.
bool namesFollowCells(const Study& study, const Partition& partition);

/// What a person calls each group, or "". docs/groups.md says which names a changed group inherits.
std::vector<std::string> ownNamesOf(const Study& study, const Partition& partition);

}  // namespace cellproof
