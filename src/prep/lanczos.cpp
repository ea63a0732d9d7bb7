#include "prep/lanczos.hpp"

#include <Eigen/Eigenvalues>
#include <algorithm>
#include <cmath>

#include "base/random.hpp"

namespace cellproof {
namespace {

// Eigen's order of summation depends on alignment, so it works only on memory that it allocated itself.
using Vector = Eigen::VectorXd;
using Solver = Eigen::SelfAdjointEigenSolver<Eigen::MatrixXd>;

constexpr int stepsBetweenChecks = 10;
constexpr double residualTolerance = 1e-5;  // Relative to the eigenvalue, whose own error is about the square.
constexpr double settledTolerance = 1e-8;

/// An orthonormal basis in which the matrix is tridiagonal.
class KrylovBasis {
public:
    KrylovBasis(const SymmetricProduct& product, const LanczosOptions& options)
        : product_(product), options_(options), remainder_(Vector::Zero(options.size)) {}

    int steps() const { return static_cast<int>(vectors_.size()); }

    [[gnu::noinline]] void extend() {
        // Without a remainder the basis spans an invariant subspace, and the search goes on outside it.
        if (remainderNorm() == 0) drawRemainder();
        vectors_.emplace_back(remainder_ / remainder_.norm());
        std::ranges::copy(product_({vectors_.back().data(), static_cast<std::size_t>(options_.size)}),
                          remainder_.data());
        diagonal_.push_back(removeComponent(vectors_.back()));
        if (steps() > 1) removeComponent(vectors_[steps() - 2]);
        const double norm = orthogonaliseRemainder();
        offDiagonal_.push_back(norm > options_.noise ? norm : 0);
    }

    double remainderNorm() const { return offDiagonal_.empty() ? 0 : offDiagonal_.back(); }

    /// The eigenvalues of the tridiagonal matrix, ascending. Its eigenvectors cost far more, and stay in `solver`.
    Vector solve(Solver& solver, Eigen::DecompositionOptions parts) const {
        // Eigen's test of convergence expects elements near 1.
        const double unit = std::max(std::ranges::max(diagonal_), options_.noise);
        const Vector diagonal = Vector::Map(diagonal_.data(), steps()) / unit;
        const Vector offDiagonal = Vector::Map(offDiagonal_.data(), steps() - 1) / unit;
        return solver.computeFromTridiagonal(diagonal, offDiagonal, parts).eigenvalues() * unit;
    }

    std::vector<double> combine(const double* weights) const {
        Vector sum = Vector::Zero(options_.size);
        for (int step = 0; step < steps(); ++step) sum += weights[step] * vectors_[step];
        if (-sum.minCoeff() > sum.maxCoeff()) sum *= -1;
        return {sum.data(), sum.data() + sum.size()};
    }

private:
    double removeComponent(const Vector& direction) {
        const double component = direction.dot(remainder_);
        remainder_ -= component * direction;
        return component;
    }

    /// A pass that removes most of the vector leaves rounding errors that matter, so it is repeated.
    double orthogonaliseRemainder() {
        const double before = remainder_.norm();
        for (const Vector& vector : vectors_) removeComponent(vector);
        const double after = remainder_.norm();
        return after < before / 2 ? orthogonaliseRemainder() : after;
    }

    void drawRemainder() {
        for (int i = 0; i < options_.size; ++i) remainder_[i] = random_.normal();
        orthogonaliseRemainder();
    }

    const SymmetricProduct& product_;
    LanczosOptions options_;
    Random random_{Seed{}};
    Vector remainder_;
    std::vector<Vector> vectors_;
    std::vector<double> diagonal_;
    std::vector<double> offDiagonal_;
};

/// Whether each error is small beside its eigenvalue.
bool allSmall(const Vector& errors, const Vector& values, double tolerance, double noise) {
    return (errors.array().abs() <= tolerance * values.array() + noise).all();
}

}  // namespace

std::vector<Eigenpair> largestEigenpairs(const SymmetricProduct& product, const LanczosOptions& options,
                                         const Task& task) {
    const int wanted = options.wanted;
    KrylovBasis basis(product, options);
    Solver solver;
    Vector values = Vector::Zero(wanted);
    for (int target = 2 * wanted + stepsBetweenChecks;; target += stepsBetweenChecks) {
        while (basis.steps() < std::min(target, options.size)) {
            task.report(std::min(1.0, static_cast<double>(basis.steps()) / typicalLanczosSteps(wanted)));
            basis.extend();
        }
        const bool complete = basis.steps() == options.size;
        const Vector earlier = values;
        values = basis.solve(solver, Eigen::EigenvaluesOnly).tail(wanted);
        if (!complete && !allSmall(values - earlier, values, settledTolerance, options.noise)) continue;

        basis.solve(solver, Eigen::ComputeEigenvectors);
        const Vector residuals = basis.remainderNorm() * solver.eigenvectors().row(basis.steps() - 1).tail(wanted);
        if (complete || allSmall(residuals, values, residualTolerance, options.noise)) break;
    }

    std::vector<Eigenpair> pairs((values.array() > options.noise).count());
    task.quiet().forEach(pairs.size(), [&](int rank, int) {
        pairs[rank] = {values[wanted - 1 - rank], basis.combine(&solver.eigenvectors()(0, basis.steps() - 1 - rank))};
    });
    return pairs;
}

}  // namespace cellproof
