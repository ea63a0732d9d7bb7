#include "figure/matched_colours.hpp"

#include <algorithm>
#include <functional>

#include "base/lists.hpp"
#include "figure/colour.hpp"

namespace cellproof {

std::vector<int> matchedColours(std::span<const float> clusterOf, std::span<const float> reference) {
    const auto clustersIn = [](std::span<const float> of) { return of.empty() ? 0 : int(std::ranges::max(of)) + 1; };
    const int clusters = clustersIn(clusterOf), known = clustersIn(reference);
    std::vector<int> overlaps(clusters * known);
    for (std::size_t cell = 0; cell < std::min(clusterOf.size(), reference.size()); ++cell) {
        if (clusterOf[cell] >= 0 && reference[cell] >= 0)
            ++overlaps[int(clusterOf[cell]) * known + int(reference[cell])];
    }
    const std::vector<int> pairs = placesSortedBy(overlaps.size(), [&](int pair) { return -overlaps[pair]; });

    std::vector<int> colours(clusters, -1);
    std::vector<bool> taken(known);
    for (const int pair : pairs) {
        if (overlaps[pair] == 0 || colours[pair / known] >= 0 || taken[pair % known]) continue;
        colours[pair / known] = pair % known;
        taken[pair % known] = true;
    }
    int next = known;
    for (int& colour : colours) {
        if (colour < 0) colour = next++;
    }
    return colours;
}

std::vector<int> coloursByName(std::span<const std::string> names, std::span<const int> hues) {
    std::vector<int> colours;
    for (auto name = names.begin(); name != names.end(); ++name) {
        const bool isType = !name->empty() && *name != "unresolved";
        const auto first = isType ? std::find(names.begin(), name, *name) : name;
        const int hue = hues.size() == names.size() ? hues[first - names.begin()] : int(first - names.begin());
        colours.push_back(int(hue + distinctColours * std::count(first, name, *name)));
    }
    return colours;
}

}  // namespace cellproof
