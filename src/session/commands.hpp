#pragma once

#include "study/study.hpp"

namespace cellproof {

// The commands that change a study. They throw InputError to refuse.

void requireInput(const Study& study);

/// Whether the command reads files, and so must run as a job.
bool readsFiles(const Json& command);

void applyCommand(Study& study, const Json& command, const Task& task);

/// Whether the plan's choices in `/read` are no longer those with which the files were surveyed.
bool mustReadAgain(const Study& study);

/// Surveys the same files and added tables with the plan's choices, and those in the command's `choices`.
void readAgain(Study& study, const Json& command, const Task& task);

/// Joins a table that was added before. One that no longer fits gets a note and stays listed, so that it comes back
/// with the earlier reading.
void joinAgain(const AddedTable& table, Input& input, const Task& task);

}  // namespace cellproof
