#include "markers/smooth_trend.hpp"

#include <algorithm>
#include <cmath>

namespace cellproof {
namespace {

constexpr int trendSteps = 100;
constexpr int trendPasses = 4;

double upperMedian(std::vector<double> values) {
    const auto middle = values.begin() + values.size() / 2;
    std::ranges::nth_element(values, middle);
    return *middle;
}

double localHeight(std::span<const double> x, std::span<const double> y, std::span<const double> trust, double centre,
                   double reach) {
    double total = 0, sumX = 0, sumY = 0, sumXX = 0, sumXY = 0;
    for (std::size_t i = 0; i < x.size(); ++i) {
        const double offset = (x[i] - centre) / reach;
        const double nearness = 1 - std::abs(offset * offset * offset);
        if (nearness <= 0) continue;
        const double weight = trust[i] * nearness * nearness * nearness;
        total += weight;
        sumX += weight * offset;
        sumY += weight * y[i];
        sumXX += weight * offset * offset;
        sumXY += weight * offset * y[i];
    }
    const double meanX = sumX / total, meanY = sumY / total, spread = sumXX / total - meanX * meanX;
    return spread < 1e-6 ? meanY : meanY - meanX * (sumXY / total - meanX * meanY) / spread;
}

}  // namespace

SmoothTrend::SmoothTrend(std::span<const double> x, std::span<const double> y)
    : low_(std::ranges::min(x)),
      step_(std::max(1e-9, (std::ranges::max(x) - low_) / trendSteps)),
      heights_(trendSteps + 1) {
    std::vector<double> reaches, distances(x.size()), trust(x.size(), 1);
    for (int node = 0; node <= trendSteps; ++node) {
        for (std::size_t i = 0; i < x.size(); ++i) distances[i] = std::abs(x[i] - (low_ + node * step_));
        reaches.push_back(upperMedian(distances) + 1e-9);
    }
    for (int pass = 0; pass < trendPasses; ++pass) {
        for (int node = 0; node <= trendSteps; ++node) {
            heights_[node] = localHeight(x, y, trust, low_ + node * step_, reaches[node]);
        }
        for (std::size_t i = 0; i < x.size(); ++i) distances[i] = std::abs(y[i] - at(x[i]));
        const double outlying = 6 * upperMedian(distances) + 1e-12;
        // Never quite zero, so that a stretch of outliers still has a height.
        for (std::size_t i = 0; i < x.size(); ++i) {
            trust[i] = std::pow(std::max(1e-6, 1 - std::pow(distances[i] / outlying, 2)), 2);
        }
    }
}

double SmoothTrend::at(double x) const {
    const double place = std::clamp<double>((x - low_) / step_, 0, trendSteps);
    const int node = std::min(static_cast<int>(place), trendSteps - 1);
    return std::lerp(heights_[node], heights_[node + 1], place - node);
}

}  // namespace cellproof
