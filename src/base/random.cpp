#include "base/random.hpp"

#include <cmath>
#include <numbers>

#include "base/lists.hpp"

namespace cellproof {

Seed Seed::stream(std::string_view purpose) const {
    Seed derived = *this;
    for (const char letter : purpose) derived = derived.stream(static_cast<unsigned char>(letter));
    return derived;
}

double Random::normal() {
    const double radius = std::sqrt(-2 * std::log(1 - uniform()));
    return radius * std::cos(2 * std::numbers::pi * uniform());
}

std::vector<int> Random::permutation(int count) {
    std::vector<int> order = allPlaces(count);
    shuffle(std::span(order));
    return order;
}

std::vector<int> Random::sample(int count, int size) {
    std::vector<int> chosen;
    for (int candidate = 0; candidate < count; ++candidate) {
        if (below(count - candidate) < size - static_cast<int>(chosen.size())) chosen.push_back(candidate);
    }
    return chosen;
}

}  // namespace cellproof
