#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "study/json.hpp"

// The JSON files of assets/, by paths such as "plans/zheng".

namespace cellproof {

Json asset(const std::string& path);

/// The names of a folder's files, sorted.
std::vector<std::string> assetsIn(const std::string& folder);

/// CMake writes the definition.
const std::map<std::string_view, std::string_view>& assetTexts();

}  // namespace cellproof
