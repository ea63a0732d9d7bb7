#pragma once

#include <set>
#include <span>
#include <string>

namespace cellproof {

/// Remembers the columns that were let out of the seal, because sealing them again makes nobody blind again.
struct Exposure {
    std::set<std::string> onceSealed;
    std::set<std::string> shown;  // Those of them that were open while there were cells to show them on.
    bool keyWasShown = false;

    /// Call after each change while the key is not open.
    void follow(std::span<const std::string> sealedColumns, bool hasCells);
};

}  // namespace cellproof
