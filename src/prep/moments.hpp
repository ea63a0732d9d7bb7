#pragma once

namespace cellproof {

/// Running sums for a mean and a variance. Zeros need not be added: the caller says how many values there were.
struct Moments {
    /// A variance below this share of the mean square is rounding error, which scaling would blow up.
    static constexpr double roundingShare = 1e-11;

    double sum = 0;
    double squares = 0;

    void add(double value) {
        sum += value;
        squares += value * value;
    }

    Moments& operator+=(const Moments& other) {
        sum += other.sum;
        squares += other.squares;
        return *this;
    }

    double mean(int count) const { return count > 0 ? sum / count : 0; }
    double populationVariance(int count) const { return count > 0 ? squaredDeviations(count) / count : 0; }
    double sampleVariance(int count) const { return count > 1 ? squaredDeviations(count) / (count - 1) : 0; }

    double squaredDeviations(int count) const {
        const double deviations = squares - sum * mean(count);
        return deviations > roundingShare * squares ? deviations : 0;
    }
};

}  // namespace cellproof
