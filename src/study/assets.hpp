#pragma once

#include <map>
#include <string_view>

namespace cellproof {

/// The text of each JSON file of assets/, by a path such as "plans/zheng". CMake writes the definition.
const std::map<std::string_view, std::string_view>& assets();

}  // namespace cellproof
