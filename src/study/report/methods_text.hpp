#pragma once

#include <string>
#include <vector>

#include "study/study.hpp"

namespace cellproof {

struct MethodsText {
    std::string paragraph;
    std::vector<std::string> references;  // Those that the paragraph cites, sorted.
};

/// Describes the stages that have run, with the values that they used.
MethodsText describeMethods(const Study& study, const Json& summary);

}  // namespace cellproof
