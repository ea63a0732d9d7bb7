#pragma once

#include <map>

#include "model/json.hpp"

namespace cellproof {

// The JSON files of assets/, by paths such as "plans/zheng".

Json asset(const std::string& path);

/// The names of a folder's files, sorted.
std::vector<std::string> assetsIn(const std::string& folder);

/// CMake writes the definition.
const std::map<std::string_view, std::string_view>& assetTexts();

}  // namespace cellproof
