#include "study/assets.hpp"

namespace cellproof {

Json asset(const std::string& path) {
    return parseJson(assetTexts().at(path), path);
}

std::vector<std::string> assetsIn(const std::string& folder) {
    std::vector<std::string> names;
    for (const auto& [path, text] : assetTexts()) {
        if (path.starts_with(folder + "/")) names.emplace_back(path.substr(folder.size() + 1));
    }
    return names;
}

}  // namespace cellproof
