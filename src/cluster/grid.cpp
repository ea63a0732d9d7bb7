#include "cluster/grid.hpp"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <limits>

#include "base/simd.hpp"

namespace cellproof {
namespace {

/// The square of twice this is below 2^31.
constexpr double gridRadius = 23170;

/// Rounding moves a point by less than the root of its dimensions.
double usableRadius(int dimensions) {
    return gridRadius - std::sqrt(dimensions);
}

/// Covers the rounding of float arithmetic, on the longest distance that the grid holds.
double floatError(int dimensions) {
    const int roundings = dimensions / simdWidth + 16;
    return gridRadius * std::numeric_limits<float>::epsilon() * roundings;
}

}  // namespace

Grid::Grid(const Points& points) : mean_(points.dimensions()) {
    for (int point = 0; point < points.count(); ++point) {
        for (int i = 0; i < points.dimensions(); ++i) mean_[i] += points.row(point)[i];
    }
    for (double& mean : mean_) mean /= points.count();

    double sum = 0;
    double largest = 0;
    for (int point = 0; point < points.count(); ++point) {
        const double squared = squaredRadius(points.row(point));
        sum += squared;
        largest = std::max(largest, squared);
    }
    if (largest > 0) {
        meanVariance_ = sum / points.count() / points.dimensions();
        stepsPerUnit_ = usableRadius(points.dimensions()) / std::sqrt(largest);
    }
    points_ = snap(points);
}

double Grid::squaredRadius(const float* point) const {
    double sum = 0;
    for (std::size_t i = 0; i < mean_.size(); ++i) sum += (point[i] - mean_[i]) * (point[i] - mean_[i]);
    return sum;
}

GridPoints Grid::snap(const Points& points) const {
    const int dimensions = points.dimensions();
    GridPoints snapped{.pairs = (dimensions + 1) / 2};
    snapped.stride = paddedToSimd(snapped.pairs + 1);
    snapped.words.resize(static_cast<std::size_t>(points.count()) * snapped.stride);

    std::vector<std::int16_t> coordinates(dimensions);
    double worst = 0;
    for (int point = 0; point < points.count(); ++point) {
        const float* values = points.row(point);
        // A centre can be rounded to just outside the grid. It is pulled in, which counts as error.
        const double scale = std::min(stepsPerUnit_, usableRadius(dimensions) / std::sqrt(squaredRadius(values)));
        std::int32_t squaredLength = 0;
        double squaredError = 0;
        for (int i = 0; i < dimensions; ++i) {
            const double offset = values[i] - mean_[i];
            coordinates[i] = static_cast<std::int16_t>(std::nearbyint(offset * scale));
            squaredLength += coordinates[i] * coordinates[i];
            const double error = offset * stepsPerUnit_ - coordinates[i];
            squaredError += error * error;
        }
        std::int32_t* row = &snapped.words[static_cast<std::size_t>(point) * snapped.stride];
        std::memcpy(row, coordinates.data(), dimensions * sizeof(std::int16_t));
        row[snapped.pairs] = squaredLength;
        worst = std::max(worst, squaredError);
    }
    snapped.error = static_cast<float>(std::sqrt(worst) + floatError(dimensions));
    return snapped;
}

}  // namespace cellproof
