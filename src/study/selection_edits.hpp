#pragma once

#include "study/study.hpp"

// The commands of docs/selections.md. They throw InputError to refuse.

namespace cellproof {

void selectCellsByRule(Study& study, const Json& command, const Task& task);
void renameSelection(Study& study, const Json& command, const Task& task);
void removeSelection(Study& study, const Json& command, const Task& task);

}  // namespace cellproof
