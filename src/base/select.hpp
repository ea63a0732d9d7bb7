#pragma once

#include <span>
#include <vector>

namespace cellproof {

/// The values at these indices, in their order.
auto selectFrom(const auto& values, std::span<const int> indices) {
    std::vector<typename std::remove_cvref_t<decltype(values)>::value_type> selected;
    selected.reserve(indices.size());
    for (const int index : indices) selected.push_back(values[index]);
    return selected;
}

/// The same for values that come in pairs, such as x and y.
inline std::vector<float> selectPairs(const std::vector<float>& pairs, std::span<const int> indices) {
    std::vector<float> selected;
    selected.reserve(2 * indices.size());
    for (const std::size_t index : indices) selected.insert(selected.end(), {pairs[2 * index], pairs[2 * index + 1]});
    return selected;
}

template <typename T>
std::vector<float> asFloats(const std::vector<T>& values) {
    return {values.begin(), values.end()};
}

}  // namespace cellproof
