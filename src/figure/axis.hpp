#pragma once

#include <string>
#include <vector>

namespace cellproof {

struct Tick {
    double value = 0;
    std::string label;
};

/// A range of values with round ends.
struct Axis {
    double low = 0;
    double high = 1;
    std::vector<Tick> ticks;

    /// Where `value` lies, if `low` is at `from` and `high` at `to`.
    float place(double value, float from, float to) const { return from + (to - from) * (value - low) / (high - low); }
};

/// Covers `low` to `high` with about `steps` steps of 1, 2 or 5 times a power of ten. An empty range is widened.
Axis roundAxis(double low, double high, int steps);

/// At most `letters` characters where that is possible: 950, 12345 and 2500000 give "950", "12k" and "2.5M" in four.
std::string compactCount(int count, int letters);

}  // namespace cellproof
