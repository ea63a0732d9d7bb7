#pragma once

#include "study/study.hpp"

namespace cellproof {

/// The command `edit_groups` of docs/groups.md. It turns group numbers into cells, and records those in the plan.
void editGroups(Study& study, const Json& command, const Task& task);

}  // namespace cellproof
