#pragma once

#include "study/study.hpp"

namespace cellproof {

/// The command `write_result`: writes result.h5ad to `file`.
void writeResult(Study& study, const Json& command, const Task& task);

/// For a study that has just opened its input: if that is a result of Cellproof, brings the study back.
void reopenResult(Study& study, const Task& task);

}  // namespace cellproof
