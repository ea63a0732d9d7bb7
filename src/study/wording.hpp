#pragma once

#include <string>

/// Pieces of the sentences that report scores.
namespace cellproof {

inline std::string inQuotes(const std::string& name) {
    return "“" + name + "”";
}

/// Two decimals, or as many more as it takes to tell `value` from a different `other`.
std::string decimalBeside(double value, double other);

/// A whole percentage that is "0%" only for none and "100%" only for all.
std::string shareText(double share);

}  // namespace cellproof
