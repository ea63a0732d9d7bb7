#include "markers/linear_fit.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <set>

namespace cellproof {
namespace {

using BySample = std::vector<double>;

double productOver(const BySample& first, const BySample& second) {
    return std::inner_product(first.begin(), first.end(), second.begin(), 0.0);
}

/// Takes from `column` what `other` explains, and returns the slope.
double regressOut(BySample& column, const BySample& other) {
    const double slope = productOver(column, other) / productOver(other, other);
    for (std::size_t i = 0; i < column.size(); ++i) column[i] -= slope * other[i];
    return slope;
}

/// All of a design but the treatment. Donors are taken out as means, so the work grows only linearly with their number.
class Nuisance {
public:
    Nuisance(const Design& design, std::span<const double> weights)
        : blocks_(design.paired ? design.controls : 1), weights_(weights) {
        for (const BySample& covariate : design.covariates) basis_.push_back(leftOf(covariate));
    }

    /// What it leaves unexplained, times the roots of the weights.
    BySample leftOf(BySample column) const {
        const auto weightOf = [&](std::size_t sample) { return weights_.empty() ? 1 : weights_[sample]; };
        for (std::size_t block = 0; block < blocks_; ++block) {
            double sum = 0, weight = 0;
            for (std::size_t i = block; i < column.size(); i += blocks_) {
                sum += weightOf(i) * column[i];
                weight += weightOf(i);
            }
            for (std::size_t i = block; i < column.size(); i += blocks_)
                column[i] = std::sqrt(weightOf(i)) * (column[i] - sum / weight);
        }
        for (const BySample& other : basis_) regressOut(column, other);
        return column;
    }

    bool explains(const BySample& column) const {
        const BySample left = leftOf(column);
        return productOver(left, left) < 1e-9;
    }

private:
    std::size_t blocks_;
    std::span<const double> weights_;
    std::vector<BySample> basis_;  // Orthogonal.
};

BySample treatmentColumn(const Design& design) {
    BySample column(design.samples());
    std::fill(column.begin() + design.controls, column.end(), 1);
    return column;
}

}  // namespace

bool addCovariate(Design& design, std::span<const int> levelOf) {
    for (const int level : std::set(levelOf.begin(), levelOf.end())) {
        BySample column(levelOf.size());
        std::ranges::transform(levelOf, column.begin(), [&](int own) { return own == level ? 1 : 0; });
        if (!Nuisance(design, {}).explains(column)) design.covariates.push_back(std::move(column));
    }
    return !Nuisance(design, {}).explains(treatmentColumn(design));
}

EffectFit fitEffect(std::span<const double> values, const Design& design, std::span<const double> weights) {
    const Nuisance nuisance(design, weights);
    const BySample treatment = nuisance.leftOf(treatmentColumn(design));
    EffectFit fit{.unscaled = 1 / productOver(treatment, treatment),
                  .residuals = nuisance.leftOf({values.begin(), values.end()})};
    fit.effect = regressOut(fit.residuals, treatment);
    if (design.freedom() > 0) fit.variance = productOver(fit.residuals, fit.residuals) / design.freedom();
    return fit;
}

}  // namespace cellproof
