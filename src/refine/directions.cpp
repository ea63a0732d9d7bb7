#include "refine/directions.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "base/simd.hpp"
#include "embed/neighbours.hpp"
#include "prep/lanczos.hpp"

namespace cellproof {
namespace {

void scaleToUnitLength(float* point, int stride) {
    const float length = std::sqrt(dot(point, point, stride));
    if (length > 0) std::transform(point, point + stride, point, [&](float value) { return value / length; });
}

/// The summed outer product of each point's offset from the mean of its neighbours, row by row.
std::vector<double> localScatter(const Points& points, const Neighbours& neighbours) {
    const int size = points.dimensions();
    std::vector<double> scatter(size * size), offset(size);
    for (int point = 0; point < points.count(); ++point) {
        std::copy_n(points.row(point), size, offset.begin());
        for (const Neighbour& neighbour : neighbours.of(point)) {
            for (int i = 0; i < size; ++i)
                offset[i] -= points.row(neighbour.point)[i] / static_cast<double>(neighbours.k);
        }
        for (int i = 0; i < size; ++i) {
            for (int j = 0; j < size; ++j) scatter[i * size + j] += offset[i] * offset[j];
        }
    }
    return scatter;
}

/// The rows of a matrix that evens out `scatter`.
Points axesForScatter(std::span<const double> scatter, int size) {
    constexpr double ridgeShare = 0.05;  // Keeps an axis on which neighbours never differ from growing without bound.

    double ridge = 0;
    for (int i = 0; i < size; ++i) ridge += ridgeShare * scatter[i * size + i] / size;
    if (ridge == 0) ridge = 1;

    const auto product = [&](std::span<const double> vector) {
        std::vector<double> result(vector.begin(), vector.end());
        for (int i = 0; i < size; ++i) {
            result[i] += std::inner_product(vector.begin(), vector.end(), &scatter[i * size], 0.0) / ridge;
        }
        return result;
    };
    const std::vector<Eigenpair> pairs =
        largestEigenpairs(product, {.size = size, .wanted = size, .noise = 1e-9}, Task());

    Points axes(size, size);
    for (int axis = 0; axis < std::ssize(pairs); ++axis) {
        const double weight = 1 / std::sqrt(pairs[axis].value);
        for (int i = 0; i < size; ++i) axes.row(axis)[i] = static_cast<float>(weight * pairs[axis].vector[i]);
    }
    return axes;
}

}  // namespace

void scaleToUnitLength(Points& points) {
    for (int point = 0; point < points.count(); ++point) scaleToUnitLength(points.row(point), points.stride());
}

Points eveningAxes(const Points& points, Seed seed, const Task& task) {
    constexpr int nearest = 10;
    Points sample = points.select(Random(seed).sample(points.count(), referenceCells));
    scaleToUnitLength(sample);
    return axesForScatter(localScatter(sample, nearestNeighbours(sample, {.k = nearest}, task)), points.dimensions());
}

Points evenedDirections(const Points& points, std::span<const int> chosen, const Points& axes, const Task& task) {
    constexpr int pointsPerItem = 1024;
    Points directions(static_cast<int>(chosen.size()), points.dimensions());
    task.forEachBlock(directions.count(), pointsPerItem, [&](int from, int to, int) {
        for (int point = from; point < to; ++point) {
            for (int axis = 0; axis < axes.count(); ++axis) {
                directions.row(point)[axis] = dot(points.row(chosen[point]), axes.row(axis), points.stride());
            }
            scaleToUnitLength(directions.row(point), directions.stride());
        }
    });
    return directions;
}

}  // namespace cellproof
