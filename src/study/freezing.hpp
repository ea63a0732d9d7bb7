#pragma once

#include <string>

#include "key/freeze.hpp"
#include "study/study.hpp"

namespace cellproof {

std::string digestOf(const Plan& plan);

/// The digests of a complete study. No label enters them.
FreezeRecord recordOf(const Study& study);

}  // namespace cellproof
