#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "base/points.hpp"

namespace cellproof {

/// Points rounded to a grid of 16-bit integers. Distances between them take a third of the instructions and
/// half the memory of floats, and their error is known.
struct GridPoints {
    int pairs = 0;   // A row has this many words of two coordinates, and then its squared length.
    int stride = 0;  // In words: a whole number of SIMD registers.
    std::vector<std::int32_t> words;

    /// In grid steps, the most that any row adds to the difference between a distance on the grid and the
    /// root of `squaredDistance`.
    float error = 0;

    int count() const { return static_cast<int>(words.size() / stride); }
    const std::int32_t* row(int point) const { return words.data() + static_cast<std::size_t>(point) * stride; }
};

/// The finest grid around the mean of some points on which squared distances fit 32 bits.
class Grid {
public:
    explicit Grid(const Points& points);

    const GridPoints& points() const { return points_; }
    double stepsPerUnit() const { return stepsPerUnit_; }

    std::span<const double> mean() const { return mean_; }

    /// The points' variance, averaged over dimensions.
    double meanVariance() const { return meanVariance_; }

    GridPoints snap(const Points& points) const;

private:
    double squaredRadius(const float* point) const;

    std::vector<double> mean_;
    double meanVariance_ = 0;
    double stepsPerUnit_ = 1;
    GridPoints points_;
};

}  // namespace cellproof
