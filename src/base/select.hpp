#pragma once

#include <span>
#include <vector>

namespace cellproof {

/// The values at these indices, in their order.
template <typename T>
std::vector<T> selectFrom(const std::vector<T>& values, std::span<const int> indices) {
    std::vector<T> selected;
    selected.reserve(indices.size());
    for (const int index : indices) selected.push_back(values[index]);
    return selected;
}

template <typename T>
std::vector<float> asFloats(const std::vector<T>& values) {
    return {values.begin(), values.end()};
}

}  // namespace cellproof
