#include "study/exposure.hpp"

#include <algorithm>

namespace cellproof {

void Exposure::follow(std::span<const std::string> sealedColumns, bool hasCells) {
    onceSealed.insert(sealedColumns.begin(), sealedColumns.end());
    for (const std::string& column : onceSealed) {
        if (std::ranges::count(sealedColumns, column) > 0) {
            keyWasShown |= shown.contains(column);
        } else if (hasCells) {
            shown.insert(column);
        }
    }
}

}  // namespace cellproof
