#pragma once

#include <string>

#include "study/study.hpp"

// The commands of docs/engine.md that change a study. They throw InputError to refuse.

namespace cellproof {

/// Whether the command reads files, and so must run as a job.
bool readsFiles(const Json& command);

void applyCommand(Study& study, const Json& command, const Task& task);

}  // namespace cellproof
