#pragma once

#include "study/study.hpp"

namespace cellproof {

/// All that it takes to bring a study back once its input is open: `plan`, `freeze`, `key_open`, `author_notes`, and in
/// `stages` the named fields of each slow stage that is done. It holds no count and no label. A long array is a JSON
/// binary value whose subtype is an `ArrayType`.
Json savedWork(const Study& study);

enum class ArrayType { float32 = 1, float64, int32, int8 };

enum class Restored { asSaved, onOtherCounts };

/// For a study that has just opened the same files. Runs the quick stages that the saved ones need. If the files now
/// give other counts, it keeps the plan and the notes, and no stage. Throws InputError if `saved` is damaged.
Restored restoreWork(Study& study, Json saved, const Task& task);

/// Answers the queries below `saved/`.
Answer answerSavedQuery(const Study& study, std::string_view query);

/// The command `restore`.
void restoreFromFiles(Study& study, const Json& command, const Task& task);

}  // namespace cellproof
