#pragma once

#include "study/study.hpp"

namespace cellproof {

/// The command `write_result`: writes result.h5ad to `file`, unless its counts take more than `most_bytes`.
void writeResult(Study& study, const Json& command, const Task& task);

/// Whether the input is a result of Cellproof.
bool isResult(const Input& input);

/// For a study that has just opened a result of Cellproof: brings the study back.
void reopenResult(Study& study, const Task& task);

[[noreturn]] void refuseReadingChoices(const std::string& result);

}  // namespace cellproof
