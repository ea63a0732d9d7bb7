#pragma once

#include <mutex>

#include "base/annotation.hpp"

namespace cellproof {

/// The values of a measurement, in the precision that they came in. NaN is no value.
class Annotation::Numbers {
public:
    Numbers(std::span<const double> values, bool single);

    bool single() const { return doubles_.empty(); }
    int count() const { return static_cast<int>(floats_.size() + doubles_.size()); }
    int known() const { return known_; }
    int different() const;
    double operator[](int cell) const { return single() ? floats_[cell] : doubles_[cell]; }
    std::vector<double> all() const {
        return single() ? std::vector<double>(floats_.begin(), floats_.end()) : doubles_;
    }

private:
    friend Annotation;

    std::vector<float> floats_;
    std::vector<double> doubles_;
    int known_ = 0;
    mutable std::mutex mutex_;
    mutable std::vector<std::unique_ptr<Annotation>> withLevels_;  // One for each name that the column has had.
};

}  // namespace cellproof
