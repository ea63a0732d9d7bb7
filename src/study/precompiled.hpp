#pragma once

// Precompiled for this folder. Using the JSON type here instantiates its templates once, not in every file.

#include "study/json.hpp"

namespace cellproof {

inline Json instantiateJson(Json value) {
    value["a"].push_back({{"b", 1}, {"c", 0.5}, {"d", std::string()}, {"e", true}, {"f", std::vector<int>()}});
    return {value.at("a").at(0).get<int>(), value.get<double>(), value.get<std::string>(), value == Json::array(),
            value.contains("a")};
}

}  // namespace cellproof
