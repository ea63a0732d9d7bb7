#pragma once

#include <algorithm>
#include <cstddef>
#include <span>
#include <vector>

#include "base/simd.hpp"

namespace cellproof {

/// A dense table with a point in each row. Rows are padded with zeros to a whole number of SIMD registers.
class Points {
public:
    Points() = default;
    Points(int count, int dimensions)
        : count_(count),
          dimensions_(dimensions),
          stride_(paddedToSimd(dimensions)),
          values_(static_cast<std::size_t>(count) * stride_) {}

    int count() const { return count_; }
    int dimensions() const { return dimensions_; }
    int stride() const { return stride_; }

    float* row(int point) { return values_.data() + static_cast<std::size_t>(point) * stride_; }
    const float* row(int point) const { return values_.data() + static_cast<std::size_t>(point) * stride_; }

    /// From `first` on. The last point repeats where there are fewer.
    FourRows fourRows(int first) const {
        const auto at = [&](int step) { return row(std::min(first + step, count_ - 1)); };
        return {at(0), at(1), at(2), at(3)};
    }

    Points select(std::span<const int> points) const {
        Points selected(static_cast<int>(points.size()), dimensions_);
        for (int i = 0; i < selected.count(); ++i) std::copy_n(row(points[i]), stride_, selected.row(i));
        return selected;
    }

    Points stretch(int begin, int end) const {
        Points part(end - begin, dimensions_);
        std::copy(row(begin), row(end), part.row(0));
        return part;
    }

    bool operator==(const Points&) const = default;

private:
    int count_ = 0;
    int dimensions_ = 0;
    int stride_ = 0;
    std::vector<float> values_;
};

}  // namespace cellproof
