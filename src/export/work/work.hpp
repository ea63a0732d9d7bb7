#pragma once

#include "study/feature.hpp"

namespace cellproof {

// Saved work is all that it takes to bring a study back once its input is open: `plan`, `freeze`, `key_open`,
// `author_notes`, and in `stages` the record of each saved stage that is done and of each attachment. It holds no
// count and no label of the study's cells.

Json savedWork(const Study& study, const std::function<void(const std::string& name, Json& record)>& onRecord = {});

/// `savedWork` with nothing in `stages`. It is small, and holds no binary value.
Json outlineOfWork(const Study& study);

/// Those that `savedWork` has in `stages`.
std::vector<const Stage*> savedStages(const Study& study);

/// Those that the plan names, by the names of their records in `stages`.
std::map<std::string, Attachment> savedAttachments(const Study& study);

enum class Restored { asSaved, onOtherCounts };

/// For a study that has just opened the same files. Runs the quick stages that the saved ones need. If the files now
/// give other counts, it keeps the plan and the notes, and no stage. Throws InputError if `saved` is damaged.
Restored restoreWork(Study& study, Json saved, const Task& task);

const Stage& readingStage(const Study& study);

/// The saved record of the stage `read`: a hash of each loaded cell's id, and one of its barcode. A result.h5ad has
/// none, because its counts cannot change and hashes would lead to sealed barcodes.
Json identitiesOfCells(const Study& study);

/// Saved work reads its files again, and a later release may read them better. This moves each set of cells in the plan
/// to the same cells among the new counts, and notes what has changed. `change` is a feature's own reason, if any.
void carryOverWork(Study& study, const Json& saved, const std::string& change, const Task& task);

}  // namespace cellproof
