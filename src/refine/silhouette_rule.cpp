#include "refine/silhouette_rule.hpp"

#include <cmath>

#include "cluster/silhouette.hpp"

namespace cellproof {

SilhouetteChoice chooseBySilhouette(const Points& points, std::span<const Partition* const> sweep,
                                    const SilhouetteRuleOptions& options, const Task& task) {
    const std::vector<int> sample = Random(options.seed).sample(points.count(), options.cells);
    SilhouetteChoice choice{meanSilhouettes(points, sample, sweep, task)};
    for (int index = 0; index < std::ssize(sweep); ++index) {
        std::optional<double>& silhouette = choice.silhouettes[index];
        if (!silhouette) continue;
        silhouette = std::round(*silhouette * 1e4) / 1e4;
        if (!choice.chosen || silhouette > choice.silhouettes[*choice.chosen]) choice.chosen = index;
    }
    return choice;
}

}  // namespace cellproof
