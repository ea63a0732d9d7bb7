#include "study/kmeans_demonstration.hpp"

#include <algorithm>

#include "cluster/lloyd_step.hpp"
#include "study/queries.hpp"
#include "study/stages/components.hpp"

namespace cellproof {

Answer answerLloydQuery(const Study& study, std::string_view query) {
    constexpr int mostCells = 1000;
    const auto request = after("lloyd/", query);
    const auto* components = study.find<Components>();
    if (!request || components == nullptr) return {};

    const Json given = parseJson(*request, "The list of centres");
    Points centres(static_cast<int>(given.size()), 2);
    for (int centre = 0; centre < centres.count(); ++centre) {
        for (int axis = 0; axis < 2; ++axis) centres.row(centre)[axis] = given.at(centre).at(axis).get<float>();
    }
    // The cells are shuffled, so the first ones are a uniform sample.
    const Points& scores = components->pca.scores;
    Points points(std::min(scores.count(), mostCells), 2);
    for (int cell = 0; cell < points.count(); ++cell) std::copy_n(scores.row(cell), 2, points.row(cell));

    const LloydStep step = lloydStep(points, centres);
    return jsonText({{"clusters", step.centreOf}, {"inertia", step.inertia}, {"moved", mapOf(step.moved)}});
}

}  // namespace cellproof
