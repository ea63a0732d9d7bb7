#pragma once

#include <string>

#include "study/study.hpp"

namespace cellproof {

/// Repeats in Scanpy the stages that have run. The study has its components.
std::string scanpyScript(const Study& study, const Json& summary);

}  // namespace cellproof
