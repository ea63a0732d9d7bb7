#pragma once

#include <string>

namespace cellproof {

/// The SHA-256 digests of everything that was settled before the key could be opened.
struct FreezeRecord {
    std::string plan;
    std::string input;
    std::string partitions;
    std::string names;

    /// The SHA-256 of the four digests, each on a line of its own.
    std::string hash() const;

    bool operator==(const FreezeRecord&) const = default;
};

}  // namespace cellproof
