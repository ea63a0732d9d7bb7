#pragma once

#include <algorithm>
#include <functional>
#include <numeric>
#include <vector>

namespace cellproof {

/// What `convert`, a function or a member, gives for each item.
template <typename Convert>
auto listFrom(const auto& items, Convert convert) {
    std::vector<std::remove_cvref_t<decltype(std::invoke(convert, *std::begin(items)))>> list;
    if constexpr (requires { std::size(items); }) list.reserve(std::size(items));
    for (const auto& item : items) list.push_back(std::invoke(convert, item));
    return list;
}

template <typename T>
std::vector<T> itemsWhere(std::vector<T> items, const auto& passes) {
    std::erase_if(items, std::not_fn(passes));
    return items;
}

/// The first item whose `key`, a function or a member, is `value`. Null if there is none.
auto* itemWith(const auto& items, const auto& key, const auto& value) {
    const auto found = std::ranges::find_if(items, [&](const auto& item) { return std::invoke(key, item) == value; });
    return found == std::end(items) ? nullptr : &*found;
}

template <typename T>
void appendAll(std::vector<T>& list, const auto& items) {
    list.insert(list.end(), std::begin(items), std::end(items));
}

/// Those of the places 0 to `count` − 1 that pass.
std::vector<int> placesWhere(std::size_t count, const auto& passes) {
    std::vector<int> places;
    for (int place = 0; place < count; ++place) {
        if (passes(place)) places.push_back(place);
    }
    return places;
}

inline std::vector<int> allPlaces(std::size_t count) {
    std::vector<int> places(count);
    std::iota(places.begin(), places.end(), 0);
    return places;
}

/// All places by ascending `key`. Equal ones keep their order.
std::vector<int> placesSortedBy(std::size_t count, const auto& key) {
    std::vector<int> places = allPlaces(count);
    std::ranges::stable_sort(places, {}, key);
    return places;
}

}  // namespace cellproof
