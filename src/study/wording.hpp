#pragma once

#include "model/json.hpp"

namespace cellproof {

inline std::string inQuotes(const std::string& name) {
    return "“" + name + "”";
}

/// Two decimals, or as many more as it takes to tell `value` from a different `other`.
std::string decimalBeside(double value, double other);

/// A whole percentage that is "0%" only for none and "100%" only for all.
std::string shareText(double share);

/// With at most six decimals, and none if it is whole.
std::string settingText(const Json& value);

}  // namespace cellproof
