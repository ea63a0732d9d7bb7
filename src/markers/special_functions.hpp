#pragma once

namespace cellproof {

/// The first and second derivatives of ln Γ, for x > 0.
double digamma(double x);
double trigamma(double x);

/// The chance that Student's t with these degrees of freedom is further from 0 than `t`.
double twoSidedP(double t, double freedom);

/// The distance from 0 that a standard normal value exceeds with this two-sided chance.
double normalScore(double p);

}  // namespace cellproof
