#include "cluster/checks.hpp"

#include <cmath>

#include "base/error.hpp"
#include "base/text.hpp"

namespace cellproof {

void requireFinite(const Points& points) {
    for (int point = 0; point < points.count(); ++point) {
        // The factor leaves room for the distance between two points.
        if (!std::isfinite(8 * dot(points.row(point), points.row(point), points.stride()))) {
            throw InputError("Cell " + withCommas(point + 1) + " has a coordinate that is too large or not a number.");
        }
    }
}

void requireAtLeast(const std::string& setting, int value, int least) {
    if (value >= least) return;
    throw InputError(setting + " must be at least " + withCommas(least) + ", not " + withCommas(value) + ".");
}

void requirePositive(const std::string& setting, double value) {
    if (!std::isfinite(value) || value <= 0) throw InputError(setting + " must be a number above 0.");
}

void requireAtMostPoints(const std::string& method, const Points& points, int most) {
    if (points.count() <= most) return;
    throw InputError(method + " takes at most " + countOf(most, "point") + ", not " + withCommas(points.count()) +
                     ". Run it on a sample.");
}

}  // namespace cellproof
